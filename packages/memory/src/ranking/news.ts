import { type Fact, sameSlot, searchText } from '../fact.ts';
import { terms } from '../terms.ts';
import type { Scored } from './rank.ts';
import { ADJUSTED, CALENDAR, CHANGE, DEED, GENERIC, OVER, OWED, UNSETTLED } from './words.ts';

/** A fact answers about as well as another when it has this share of the other's similarity to the question. */
const AS_NEAR = 0.7;
const ASSIGNMENT = /(?<!\p{L})(\p{L}+):?(?: (?:is|are|to|at|the|back|forward|up|down))* [$€£]?\d(?!\d* times)/giu;
const WHEN = new Set(terms('time date'));

/** The sorts of value that show in spelling alone. The first that fits a value is its sort. */
const SORTS = {
  time: /\d:\d\d|\d ?[ap]m\b|\bnoon\b/i,
  day: new RegExp(`${CALENDAR.source}|\\d(?:st|nd|rd|th)\\b|\\d[/-]\\d|\\btomorrow\\b`, 'i'),
  number: /\d/,
  name: /\p{Lu}\p{L}/u,
};
export type Sort = keyof typeof SORTS;

export function sortOf(value: string): Sort | undefined {
  return (Object.keys(SORTS) as Sort[]).find((sort) => SORTS[sort].test(value));
}

/** Whether a text holds a time, day, number or name that a fact lacks, and that could stand in for its value. */
export function offersRival(text: string, fact: Fact): boolean {
  const held = new Set(terms(searchText(fact)));
  const fresh = text.split(/\s+/).filter((word) => terms(word).some((term) => !held.has(term)));
  // The capital that opens a note, or an "Oops,", marks no name.
  const sort = sortOf(fact.kind === 'note' ? fact.value.slice(1) : fact.value);
  if (sort === 'name')
    return fresh.some((word) => sortOf(word) === 'name' && !text.startsWith(word.replace(/,?$/, ',')));
  return sort !== undefined && (SORTS[sort].test(fresh.join(' ')) || fresh.some((word) => sortOf(word) === 'number'));
}

/** Whether a sentence has the wording of a change that has come about. */
export function soundsLikeNews(text: string): boolean {
  return (CHANGE.test(text) || ADJUSTED.test(text)) && !UNSETTLED.test(text);
}

/** Whether a later fact, which no reader linked to an earlier one, bears on the same thing and reads as news of it. */
export function updates(later: Scored, earlier: Scored): boolean {
  const [a, b] = [later.fact, earlier.fact];
  if (a.messageId <= b.messageId || later.standing === 'unrelated' || later.turn || earlier.turn) return false;
  if (a.kind === 'event' || b.kind === 'event' || a.scope !== b.scope || (a.kind === 'state' && sameSlot(a, b)))
    return false;
  const said = a.statement ?? a.value;
  const firm = !UNSETTLED.test(said);
  const [changed, rival] = [CHANGE.test(said), firm && offersRival(said, b)];
  const { met, held } = earlier.fit;
  const covers = later.standing === 'answers' && met.length > 0 && met.every((asked) => later.fit.met.includes(asked));
  const sameOwner = later.fit.entity.every((term) => held.has(term));

  if (covers && changed && sameOwner) return true;
  if (
    covers &&
    a.kind === 'note' &&
    ((rival && (soundsLikeNews(said) || assigns(said, earlier))) || (b.kind === 'note' && restates(a, b)))
  )
    return true;
  const ends = OVER.test(said) || (OWED.test(b.statement ?? b.value) && DEED.test(said));
  if (firm && ends && ((covers && b.kind === 'note') || speaksOf(later, b.value))) return true;
  return rival && soundsLikeNews(said) && sameTopic(later, earlier);
}

/** Whether a figure comes straight after a word of a fact: "the budget to 40k", but not "the budget slides on May 4". */
function assigns(text: string, { fit }: Scored): boolean {
  return [...text.matchAll(ASSIGNMENT)].some(([, word = '']) => terms(word).some((term) => fit.held.has(term)));
}

/** Whether a fact holds most of the words of a phrase, and all of its names and numbers. */
function speaksOf({ fit }: Scored, phrase: string): boolean {
  const wanted = terms(phrase).filter((term) => !GENERIC.has(term));
  const found = wanted.filter((term) => fit.held.has(term));
  const names = terms(phrase.match(/(?<=\s)[\p{Lu}\d]\S*/gu)?.join(' ') ?? '');
  return found.length > 1 && found.length * 2 > wanted.length && names.every((term) => fit.held.has(term));
}

/** Whether two facts name one thing in different words: "the size limit" and "the largest size", but not "the page limit". */
function sameTopic(later: Scored, earlier: Scored): boolean {
  const [now, before] = [later.fit, earlier.fit];
  const names = terms(earlier.fact.entity?.match(/[\p{Lu}\d]\S*/gu)?.join(' ') ?? '');
  if (!(names.length > 0 ? names : before.entity).every((term) => now.held.has(term))) return false;
  const unlike = later.similarity !== null && later.similarity < AS_NEAR * (earlier.similarity ?? 0);
  if (unlike) return false;
  const [newHead, oldHead] = [now, before].map(({ attribute }) => attribute.findLast((term) => !WHEN.has(term)));
  const nothingElse = now.attribute.every((term) => before.held.has(term) || WHEN.has(term));
  if (before.entity.length > 0 && nothingElse) return true;
  if (!now.entity.every((term) => before.held.has(term)) && later.fact.kind === 'state' && !now.entityAsked)
    return before.entity.length > 0 && now.held.has(oldHead ?? '');
  return newHead === oldHead ? nothingElse && !!newHead : before.held.has(newHead ?? '') || now.held.has(oldHead ?? '');
}

/** Two sentences that open alike for most of their length give two values for one thing. */
function restates(a: Fact, b: Fact): boolean {
  const [first, second] = [a.value.toLowerCase().split(/\s+/), b.value.toLowerCase().split(/\s+/)];
  const shared = first.findIndex((word, at) => word !== second[at]);
  return shared >= 3 && shared * 2 >= Math.min(first.length, second.length);
}
