import type { Meaning } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';
import { bare, beforeComment, itemsOf, nameOf } from '../grammar/phrases.ts';
import { kindOf } from '../matching/sorts.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token } from '../text/token.ts';
import { BLAME, FEELINGS, PRAISE } from '../words/verbs.ts';
import { attributeOf, type Frame, isNounPhrase } from './frame.ts';

export const FEELING_SUBJECTS = ['likes', 'dislikes', 'prefers'];

const COMMENTS = words('which when because especially than since while whenever');
const NOT_A_THING = words('how what that it this them when why where');
const RATHER = words('over to');
const DEGREES = words('more most best better');

/** "I love jazz", "I can't stand dark themes", "she prefers email" */
export const preference: Frame = (clause) => {
  const felt = feeling(clause);
  if (!felt || !isNounPhrase(clause.subject)) return undefined;
  const { marks } = clause;
  let object = beforeComment(felt.object, COMMENTS);
  if (isWord(object[0], 'to')) object = object.slice(1);
  if (isWord(object.at(-1), DEGREES)) object = object.slice(0, -1);
  if (object.length === 0 || (isWord(object[0], NOT_A_THING) && (object.length === 1 || object[0]?.tag !== 'DET'))) {
    return [{ act: 'note' }];
  }
  const over =
    felt.attitude === 'prefers'
      ? object.findIndex((token) => isWord(token, RATHER) && (token.word === 'over' || object.length < 4))
      : -1;
  const old = over > 0 ? nameOf(object.slice(over + 1)) : undefined;
  const liked = over > 0 ? object.slice(0, over) : object;
  const items = itemsOf(liked);
  const short = items.every((item) => bare(item).length <= 2);

  return (short ? items : [liked]).flatMap((item): Meaning[] => {
    const value = nameOf(item);
    const negated = marks.has('negated');
    if (felt.attitude === 'tired')
      return negated ? [{ act: 'note' }] : [{ act: 'end', attribute: 'likes', phrase: value }];
    const attitude = felt.attitude;
    if (marks.has('formerly') || (negated && (marks.has('ceased') || attitude !== 'likes'))) {
      return [{ act: 'end', attribute: negated && marks.has('formerly') ? 'dislikes' : attitude, phrase: value }];
    }
    if (negated || attitude === 'dislikes')
      return [{ act: 'state', attribute: 'dislikes', opposite: 'likes', value, holds: 'many' }];
    const kind = attitude === 'prefers' && items.length === 1 ? kindOf(value) : undefined;
    if (kind)
      return [
        {
          act: 'state',
          attribute: `preferred ${kind}`,
          opposite: 'dislikes',
          value,
          holds: 'one',
          ...(old && { old }),
        },
      ];
    return [{ act: 'state', attribute: attitude, opposite: 'dislikes', value, holds: 'many', ...(old && { old }) }];
  });
};

function feeling({ predicate, marks }: Clause) {
  const match = FEELINGS.at(predicate);
  if (match && (predicate[0]?.verb !== 'stand' || marks.has('negated'))) {
    return { attitude: match.meaning, object: predicate.slice(match.length) };
  }
  // "I find his novels tedious"
  const verdict = predicate.findIndex((token) => isWord(token, PRAISE) || isWord(token, BLAME));
  if (predicate[0]?.verb !== 'find' || verdict < 2) return undefined;
  const judged = predicate.slice(1, verdict);
  const end = judged.findLastIndex(
    (token: Token) => ['NOUN', 'PROPN', 'PRON'].includes(token.tag) && attributeOf([token]) !== 'bit',
  );
  return {
    attitude: isWord(predicate[verdict], PRAISE) ? 'likes' : 'dislikes',
    object: judged.slice(0, end + 1),
  } as const;
}
