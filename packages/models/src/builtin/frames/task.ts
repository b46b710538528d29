import { TODO } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';
import { formOf } from '../grammar/main-verb.ts';
import { beforeComment, complementOf, nameOf } from '../grammar/phrases.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token, textOf } from '../text/token.ts';
import { COMPLETED, COMPLETIONS, ENDINGS, TASK_LISTS } from '../words/verbs.ts';
import { type Frame, isSelf } from './frame.ts';

const COMMENTS = words('though which because');

/** "I need to renew the passport", and the ways of saying that it is done or dropped. */
export const task: Frame = (clause) => {
  const { subject, predicate, marks } = clause;
  if (isWord(predicate[0], 'is') || predicate[0]?.verb === 'be') {
    const finished = predicate.length === 2 && isWord(predicate[1], COMPLETED) && !marks.has('negated');
    if (finished && subject.length > 0) return [{ act: 'done', phrase: nameOf(subject), entity: null }];
  }
  if (!isSelf(subject)) return undefined;
  const listed = offTheList(clause);
  if (listed) return [{ act: 'done', phrase: listed }];
  if (marks.has('needed')) {
    const action = beforeComment(predicate, COMMENTS);
    if (marks.has('negated')) return [{ act: 'done', phrase: quotedIn(action) ?? plainly(action) }];
    return action.length > 1 ? [{ act: 'state', attribute: TODO, value: textOf(action), holds: 'many' }] : undefined;
  }
  if (marks.has('negated')) return undefined;
  const completion = COMPLETIONS.at(predicate);
  if (completion && (clause.tense !== 'present' || predicate[0]?.verb === 'be')) {
    const object = predicate.slice(completion.length);
    return [{ act: 'done', phrase: quotedIn(object) ?? plainly(object) }];
  }
  return marks.has('done') &&
    predicate[0]?.verb !== 'be' &&
    clause.tense === 'past' &&
    formOf(predicate[0] as Token) !== 'past'
    ? deed(clause)
    : undefined;
};

/** Any deed of the user's may be one that was on the list. */
export function deed({ predicate }: Clause): ReturnType<Frame> {
  const [verb, ...rest] = predicate;
  return verb?.verb ? [{ act: 'done', verb: verb.verb, phrase: plainly(rest) }] : undefined;
}

/** "take X off my to-do list", "I'm no longer tracking X in my tasks" */
function offTheList({ predicate, marks }: Clause): string | undefined {
  const { object, phrases } = complementOf(predicate.slice(1));
  const at = phrases.findIndex(({ tokens }) =>
    tokens.some((token) => isWord(token, TASK_LISTS) || isWord(token, 'list')),
  );
  const removing = ENDINGS.at(predicate) || phrases[at]?.preposition === 'off' || marks.has('ceased');
  const named = quotedIn(predicate);
  if (
    !removing ||
    (at < 0 && !(named && marks.has('ceased') && predicate[0]?.verb !== 'use' && predicate[0]?.verb !== 'like'))
  )
    return undefined;
  return named ?? plainly([...object, ...phrases.slice(0, at).flatMap(({ all }) => all)]);
}

function quotedIn(tokens: readonly Token[]): string | undefined {
  const quoted = tokens.find((token) => token.name && /^["“'‘]/.test(token.text));
  return quoted && nameOf([quoted]);
}

/** With verbs in the infinitive, as a task has them. */
function plainly(tokens: readonly Token[]): string {
  return tokens.map((token) => (token.tag === 'VERB' ? (token.verb ?? token.text) : token.text)).join(' ');
}
