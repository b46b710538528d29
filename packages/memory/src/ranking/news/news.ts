import { sameSlot } from '../../fact.ts';
import type { Query } from '../query.ts';
import type { Scored } from '../rank.ts';
import { offersRival } from '../values.ts';
import { areDeclaredApart, isAside } from './asides.ts';
import { answerOf, compare, mentions, saidBy } from './comparison.ts';
import { LIKELY, pointsFor } from './signs.ts';
import { ADJUSTED, CHANGE, UNSETTLED } from './wording.ts';

/** A longer text mentions too much for any of it to count. */
const LONGEST = 300;

/** Whether a sentence has the wording of a change that has come about. */
export function soundsLikeNews(text: string): boolean {
  return (CHANGE.test(text) || ADJUSTED.test(text)) && !UNSETTLED.test(text);
}

/** The later facts that read as news of an answer, though no reader linked them to it. The likeliest comes first. */
export function newsOf<Item extends Scored>(query: Query, answer: Item, found: Item[]): Item[] {
  const later = found.filter((item) => follows(item, answer) && !areDeclaredApart(item.fact, answer.fact));
  if (later.length === 0) return [];
  const old = answerOf(answer, query);
  return later
    .flatMap((item) => {
      const comparison = compare(old, item, later);
      const points = comparison && !isAside(comparison) ? pointsFor(comparison) : 0;
      return points >= LIKELY ? { item, points } : [];
    })
    .sort((a, b) => b.points - a.points)
    .map(({ item }) => item);
}

/**
 * Whether a later fact only outranks an answer by its words: a note beside a value, or word of someone or something
 * else. It may still lead as news of that answer.
 */
export function isRemarkOn(query: Query, later: Scored, answer: Scored): boolean {
  if (!follows(later, answer) || !later.fit.met.every((asked) => answer.fit.met.includes(asked))) return false;
  if (later.fact.kind === 'note' && answer.fact.kind === 'state') return true;
  const comparison = compare(answerOf(answer, query), later, [later]);
  return comparison !== undefined && isAside(comparison);
}

/** Whether a note from the message that retired a fact says what came instead: "Ana left, and Raj does it now". */
export function namesSuccessor(query: Query, { fact }: Scored, retired: Scored): boolean {
  if (fact.kind !== 'note' || fact.learnedAt !== retired.fact.retiredAt || fact.value.length > LONGEST) return false;
  const { gist } = answerOf(retired, query);
  const [first = '', ...others] = fact.value.split(/[,;] | and /);
  const offers = (clause: string): boolean =>
    /\b(?:now|instead)\b/i.test(clause) || offersRival(` ${clause}`, retired.fact);
  return (
    mentions(first, gist) &&
    others.some((clause) => !UNSETTLED.test(clause) && !mentions(clause, gist) && offers(clause))
  );
}

function follows(later: Scored, earlier: Scored): boolean {
  const [a, b] = [later.fact, earlier.fact];
  if (later.userId !== earlier.userId) return false;
  if (a.messageId <= b.messageId || (a.kind === 'state' && sameSlot(a, b))) return false;
  return [later, earlier].every(({ fact, turn }) => !turn && fact.kind !== 'event' && saidBy(fact).length <= LONGEST);
}
