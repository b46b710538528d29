import { type Meaning, TODO } from '../assertion.ts';
import { type Clause, has, isEvent } from '../grammar/clause.ts';
import { beforeComment, complementOf, nameOf } from '../grammar/phrases.ts';
import { isSelf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token, textOf } from '../text/token.ts';
import { COMPLETED, COMPLETIONS, ENDINGS, TASK_LISTS } from '../words/verbs.ts';
import type { Frame } from './frame.ts';

const COMMENTS = words('though which because');

/** "I need to renew the passport", and the ways of saying that it is done or dropped. */
export const task: Frame = (clause) => {
  const { subject, predicate, marks } = clause;
  const negated = marks.has('negated');
  if (!isSelf(subject) && !isWord(subject[0], 'you')) {
    const finished = predicate.length <= 2 && isWord(predicate.at(-1) ?? subject.at(-1), COMPLETED) && !negated;
    return finished
      ? [{ act: 'done', entity: null, phrase: plainly(predicate.length > 0 ? subject : subject.slice(0, -1)) }]
      : undefined;
  }
  const listed = listChange(clause);
  if (listed || isWord(subject[0], 'you')) return listed;
  if (marks.has('needed')) {
    const action = beforeComment(predicate, COMMENTS);
    if (negated) return [{ act: 'done', phrase: quotedIn(action) ?? plainly(action) }];
    if (clause.tense === 'past' || marks.has('hedge') || action.length < 2) return [{ act: 'note' }];
    return [{ act: 'state', attribute: TODO, value: textOf(action), holds: 'many' }];
  }
  if (negated) return undefined;
  const completion = COMPLETIONS.at(predicate);
  if (completion && (isEvent(clause) || (predicate[0]?.verb === 'be' && !ENDINGS.at(predicate)))) {
    const object = predicate.slice(completion.length);
    return [{ act: 'done', phrase: quotedIn(object) ?? plainly(object) }];
  }
  // "got the taxes done"
  const caused = ['get', 'have'].includes(predicate[0]?.verb ?? '') && isWord(predicate.at(-1), COMPLETED);
  return caused && predicate.length > 2 ? [{ act: 'done', phrase: plainly(predicate.slice(1, -1)) }] : undefined;
};

/** A deed, however else it is read, may be one that was on the list: "sent the quote", "the bug is fixed". */
export function deedIn(clause: Clause): Meaning | undefined {
  const { subject, predicate } = clause;
  const [verb, participle] = predicate;
  if (has(clause, 'negated', 'planned', 'needed', 'possible', 'attempted', 'formerly')) return undefined;
  if (clause.voice === 'passive' && participle?.verb && !isSelf(subject)) {
    return { act: 'done', entity: null, verb: participle.verb, phrase: plainly(subject), aside: true };
  }
  if (!verb?.verb || !isEvent(clause)) return undefined;
  if (isSelf(subject)) return { act: 'done', verb: verb.verb, phrase: plainly(predicate.slice(1)), aside: true };
  return predicate.length === 1 && subject[0]?.tag !== 'DET'
    ? { act: 'done', entity: null, verb: verb.verb, phrase: plainly(subject), aside: true }
    : undefined;
}

/** "add X to my to-do list", "take X off the list" */
export function listChange({ predicate, marks }: Clause): Meaning[] | undefined {
  const { object, phrases } = complementOf(predicate.slice(1));
  const at = phrases.findLastIndex(({ tokens }) => isWord(tokens.at(-1), TASK_LISTS) || isWord(tokens.at(-1), 'list'));
  const list = phrases[at];
  const item = [...object, ...phrases.slice(0, at).flatMap(({ all }) => all)];
  const phrase = quotedIn(predicate) ?? plainly(item);
  if (!list || item.length === 0) return undefined;
  if (ENDINGS.at(predicate) || list.preposition === 'off' || marks.has('ceased'))
    return [{ act: 'done', entity: null, phrase }];
  const added =
    ['add', 'put'].includes(predicate[0]?.verb ?? '') && list.tokens.some((token) => isWord(token, TASK_LISTS));
  return added ? [{ act: 'state', entity: null, attribute: TODO, value: nameOf(item), holds: 'many' }] : undefined;
}

function quotedIn(tokens: readonly Token[]): string | undefined {
  const quoted = tokens.find((token) => token.name && /^["“'‘]/.test(token.text));
  return quoted && nameOf([quoted]);
}

/** With verbs in the infinitive, as a task has them. */
function plainly(tokens: readonly Token[]): string {
  return tokens.map((token) => (token.tag === 'VERB' ? (token.verb ?? token.text) : token.text)).join(' ');
}
