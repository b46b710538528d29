import { isWord, type Token } from '../text/token.ts';
import { THEIR, THIRD_PERSON } from '../words/function-words.ts';
import type { Clause } from './clause.ts';
import { formOf } from './main-verb.ts';

/** What the clauses so far have mentioned. */
export interface Mentions {
  subject: Token[];
  /** The last thing that was liked, used or named as a value. */
  object: Token[];
  tense: Clause['tense'];
}

/** Fills in a subject that was left out or is a pronoun, and an object that is one. */
export function resolvePronouns(clause: Clause, before: Mentions | undefined, sameSentence: boolean): Clause {
  const [first] = clause.subject;
  const [verb] = clause.predicate;
  const personal = isWord(first, 'he') || isWord(first, 'she') || isWord(first, 'they');
  const speaking = ['i', 'we'].includes(before?.subject[0]?.word ?? 'i');
  let { subject, predicate } = clause;
  if (!first && verb && before && sameSentence && (formOf(verb) !== 'base' || speaking)) subject = before.subject;
  else if (subject.length === 1 && (personal || isWord(first, 'it'))) {
    const owner = before?.subject.findIndex((token) => token.tag === 'POSS') ?? -1;
    if (!before) subject = personal ? [] : subject;
    else if (speaking)
      subject = personal && !before.object[0]?.name ? [] : before.object.length > 0 ? before.object : subject;
    else subject = personal && owner > 0 ? before.subject.slice(0, owner) : before.subject;
  } else if (isWord(first, THEIR) && first && before) {
    const owner = speaking ? before.object : before.subject;
    if (owner.length > 0)
      subject = [...owner, { ...first, text: "'s", gap: '', word: "'s", tag: 'POSS' }, ...spaced(subject.slice(1))];
  }
  const referent = speaking ? before?.object : before?.subject;
  const at = predicate.findIndex(
    (token, i) =>
      i > 0 && i < 5 && isWord(token, THIRD_PERSON) && (!predicate[i + 1] || predicate[i + 1]?.tag === 'ADP'),
  );
  if (at > 0 && referent?.length) predicate = predicate.toSpliced(at, 1, ...spaced(referent));
  return { ...clause, subject, predicate };
}

function spaced(tokens: Token[]): Token[] {
  return tokens.map((token, i) => (i === 0 ? { ...token, gap: ' ' } : token));
}
