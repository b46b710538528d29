import { type Fact, searchText } from '../../fact.ts';
import { terms } from '../../terms.ts';
import type { Query } from '../query.ts';
import type { Scored } from '../rank.ts';
import { offersLike, offersRival, type Sort, sortOf } from '../values.ts';
import { GENERIC, MEASURES, STAND_INS } from '../words.ts';
import { MOOTED, TITLES, TURNED, UNSETTLED } from './wording.ts';

/** An answer, as far as it matters to what may have come after it. */
export interface Answer extends Scored {
  query: Query;
  /** What it gives, beyond the words of the question. */
  value: string;
  sort: Sort | undefined;
  /** The terms that it shares with the question, in the question's order. */
  asked: string[];
  /** The terms that say what it is about. */
  topic: string[];
  /** The terms that say what its value is. */
  gist: string[];
}

/** A later fact beside an answer that it may have outdated. */
export interface Comparison {
  old: Answer;
  later: Scored;
  said: string;
  /** Those of its clauses that say how things are. */
  clauses: string[];
  /** With the other facts that were found of the same message. */
  message: string;
  /** The share of the answer's topic that the message holds. */
  overlap: number;
  namesOld: boolean;
  /** What it has that could take the old value's place: one of the same class, or just some other name. */
  offer: 'like' | 'name' | undefined;
  /** Whether it has the wording of a change. */
  turned: boolean;
}

const CLAUSE_END = /[,;!] | - | (?:so|but|because) /i;
const OPENING_VERB = /^\p{L}+(?:ed|ing) /u;
const NAME = /\p{Lu}[\p{L}\d]+/gu;
/** With the words that the reader adds to the name of a slot. */
const PADDING = new Set([...TITLES, ...terms('time location status')]);

export const saidBy = (fact: Fact): string => fact.statement ?? searchText(fact);
export const isTelling = (term: string): boolean => !GENERIC.has(term) && !PADDING.has(term);

export function answerOf(item: Scored, query: Query): Answer {
  const { entity, attribute, held } = item.fit;
  const asked = query.words.map(({ term }) => term).filter((term) => held.has(term));
  const about = [...new Set([...entity, ...attribute, ...asked])].filter(isTelling);
  const specific = about.filter((term) => !STAND_INS.has(term));
  const value = item.fact.kind === 'note' ? beyond(item.fact.value, asked) : item.fact.value;
  const sort = sortOf(value);
  const core = (sort === 'name' && value.match(NAME)?.join(' ')) || value;
  const gist = terms(core).filter((term) => isTelling(term) && !about.includes(term));
  return { ...item, query, value, sort, asked, topic: specific.length > 0 ? specific : about, gist };
}

/** A note without the words of the question, or the capital that opens it. */
function beyond(note: string, asked: string[]): string {
  const [first = '', ...rest] = note.split(' ');
  return [first.toLowerCase(), ...rest].filter((word) => !mentions(word, asked)).join(' ');
}

/** Undefined when nothing ties the later fact to the question or to the answer. */
export function compare(old: Answer, later: Scored, found: Scored[]): Comparison | undefined {
  const mates = found.filter(({ fact }) => fact.messageId === later.fact.messageId);
  const held = mates.flatMap(({ fit }) => [...fit.held]);
  const [overlap, namesOld] = [overlapOf(old.topic, held), names(held, old)];
  if (overlap === 0 && !namesOld && later.standing === 'unrelated') return undefined;

  const said = saidBy(later.fact);
  const clauses = said.split(CLAUSE_END).filter((clause) => !UNSETTLED.test(clause) && !MOOTED.test(clause));
  const message = mates.map(({ fact }) => saidBy(fact)).join('; ');
  const turned = TURNED.test(overlap > 0 ? message : said);
  return { old, later, said, clauses, message, overlap, namesOld, turned, offer: offerOf(clauses, old) };
}

function overlapOf(topic: string[], held: string[]): number {
  const shared = topic.filter((term) => held.some((other) => areAkin(term, other)));
  const vague = shared.length < topic.length && shared.every((term) => MEASURES.has(term));
  return vague || topic.length === 0 ? 0 : shared.length / topic.length;
}

/** Part of a name stands for the whole, but April does not stand for 9 April. */
function names(held: string[], { gist, sort }: Answer): boolean {
  const found = gist.filter((term) => held.includes(term)).length;
  if (sort === undefined) return found * 2 > gist.length;
  return found > 0 && (sort === 'name' || found === gist.length);
}

function offerOf(clauses: string[], { value, sort, fact, topic }: Answer): Comparison['offer'] {
  if (clauses.some((clause) => offersLike(clause, value, topic))) return 'like';
  return sort === 'name' && clauses.some((clause) => offersRival(clause.replace(OPENING_VERB, ''), fact))
    ? 'name'
    : undefined;
}

export function mentions(text: string, wanted: string[]): boolean {
  return terms(text).some((term) => wanted.some((other) => areAkin(other, term)));
}

/** Stemming keeps "weigh" from "weight", and "lock" from "unlock". */
function areAkin(a: string, b: string): boolean {
  const extend = (short: string, long: string): boolean =>
    (short.length >= 5 && long.startsWith(short)) || (short.length >= 4 && [`re${short}`, `un${short}`].includes(long));
  return a === b || (!/\d/.test(a) && (extend(a, b) || extend(b, a)));
}
