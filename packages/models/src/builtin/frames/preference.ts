import type { Meaning } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';
import { bare, beforeComment, itemsOf, nameOf } from '../grammar/phrases.ts';
import { isNounPhrase, isSelf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { kindOf } from '../text/sorts.ts';
import { isWord, type Token } from '../text/token.ts';
import { BLAME, FEELINGS, PRAISE } from '../words/verbs.ts';
import type { Frame } from './frame.ts';

type Attitude = 'likes' | 'dislikes' | 'prefers' | 'tired';

const COMMENTS = words('which when because especially since while whenever as i how');
const NOT_A_THING = words('how what that it this them him her when why where something anything everything');
const LEADING = words('to be have');
const RATHER = words('over to than');
const DEGREES = words('more most best better much bit little a to be');

/** "I love jazz", "I can't stand dark themes", "she prefers email" */
export const preference: Frame = (clause) => {
  const felt = feeling(clause);
  if (!felt || !isNounPhrase(clause.subject)) return undefined;
  let object = beforeComment(felt.object, COMMENTS);
  while (isWord(object[0], LEADING)) object = object.slice(1);
  const rather = object.findIndex(
    (token, i) =>
      isWord(token, RATHER) &&
      (token.word !== 'to' || (felt.attitude === 'prefers' && i < 4 && object[0]?.tag !== 'VERB')),
  );
  const old = rather > 0 ? nameOf(object.slice(rather + 1)) : undefined;
  object = withoutDegree(rather > 0 ? object.slice(0, rather) : object);
  if (object.length === 0 || (isWord(object[0], NOT_A_THING) && object[1]?.tag !== 'NOUN')) return [{ act: 'note' }];

  const items = itemsOf(object);
  const listed = items.every((item) => bare(item).length <= 2 && item.at(-1)?.tag !== 'ADJ') ? items : [object];
  return listed.map((item) => meaningOf(clause, felt.attitude, nameOf(item), old, listed.length === 1));
};

function meaningOf(
  { marks }: Clause,
  attitude: Attitude,
  value: string,
  old: string | undefined,
  sole: boolean,
): Meaning {
  const negated = marks.has('negated');
  if (attitude === 'tired') return negated ? { act: 'note' } : { act: 'end', attribute: 'likes', phrase: value };
  if (marks.has('formerly')) return { act: 'end', attribute: negated ? 'dislikes' : attitude, phrase: value };
  if (negated && (marks.has('ceased') || attitude !== 'likes'))
    return { act: 'end', attribute: attitude, phrase: value };
  if (negated || attitude === 'dislikes')
    return { act: 'state', attribute: 'dislikes', opposite: 'likes', value, holds: 'many' };
  const kind =
    attitude === 'prefers' && sole ? (kindOf(value) ?? kindOf(value.split(/ (?:by|via) /)[1] ?? '')) : undefined;
  const slot = kind
    ? ({ attribute: `preferred ${kind}`, holds: 'one' } as const)
    : ({ attribute: attitude, holds: 'many' } as const);
  return { act: 'state', ...slot, opposite: 'dislikes', value, old };
}

function feeling(clause: Clause): { attitude: Attitude; object: Token[] } | undefined {
  const { predicate, marks } = clause;
  const match = FEELINGS.at(predicate);
  if (!match) return isSelf(clause.subject) ? verdict(predicate) : undefined;
  const object = predicate.slice(match.length);
  if (match.meaning === 'unbearable')
    return marks.has('able') && marks.delete('negated') ? { attitude: 'dislikes', object } : undefined;
  // "Would like" asks for something, and "connected with" tells of a meeting.
  const otherwise =
    (marks.has('possible') && match.meaning === 'likes') || (predicate[0]?.verb === 'connect' && !marks.has('negated'));
  return otherwise ? undefined : { attitude: match.meaning, object };
}

/** "I find his novels tedious" */
function verdict(predicate: Token[]): { attitude: Attitude; object: Token[] } | undefined {
  const at = predicate.findIndex((token) => isWord(token, PRAISE) || isWord(token, BLAME) || isWord(token, 'too'));
  if (predicate[0]?.verb !== 'find' || at < 2 || predicate[at - 1]?.tag === 'DET') return undefined;
  return { attitude: isWord(predicate[at], PRAISE) ? 'likes' : 'dislikes', object: predicate.slice(1, at) };
}

function withoutDegree(tokens: Token[]): Token[] {
  return tokens.slice(0, tokens.findLastIndex((token) => !isWord(token, DEGREES) && token.tag !== 'PUNCT') + 1);
}
