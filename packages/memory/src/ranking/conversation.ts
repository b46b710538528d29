import type { Fact } from '../fact.ts';
import { terms } from '../terms.ts';
import type { Query } from './query.ts';
import { ASKS_WHEN, CALENDAR, RELATIVE_TIME } from './words.ts';

/** Where a note stands in its conversation. */
export interface Place {
  conversation: string;
  /** The ids of the two facts before it, the nearer first. */
  before: number[];
}

export interface Turn {
  fact: Fact;
  place: Place;
  /** Its own match by keyword and meaning. */
  match: number;
}

const WEIGHTS = {
  answersAQuestion: 0.5,
  follows: 0.15,
  twoBack: 0.2,
  precedes: 0.15,
  conversation: 0.55,
  speaker: 0.7,
  length: 0.4,
  tellsWhen: 0.6,
};
const SPEAKER = /^([^:\n]{1,40}): /;
const USUAL_CHARACTERS = 120;

/**
 * What its surroundings add to each turn's score, by fact id. A reply seldom repeats the words of what it answers, so
 * a turn shares in the match of its neighbours and of its conversation.
 */
export function contextScores(query: Query, turns: Turn[]): Map<number, number> {
  const byId = new Map(turns.map((turn) => [turn.fact.id, turn]));
  const next = new Map(turns.map((turn) => [turn.place.before[0], turn]));
  const peaks = new Map<string, number>();
  for (const { place, match } of turns)
    peaks.set(place.conversation, Math.max(peaks.get(place.conversation) ?? 0, match));
  const highest = Math.max(0, ...peaks.values());
  const asked = new Set(query.concepts.map(({ term }) => term));
  const asksWhen = ASKS_WHEN.test(query.text);

  return new Map(
    turns.map(({ fact, place }) => {
      const [previous, earlier] = place.before.map((id) => byId.get(id));
      const speaker = terms(SPEAKER.exec(fact.value)?.[1] ?? fact.entity ?? '');
      const score =
        (previous?.match ?? 0) * (previous?.fact.value.includes('?') ? WEIGHTS.answersAQuestion : WEIGHTS.follows) +
        (earlier?.match ?? 0) * WEIGHTS.twoBack +
        (next.get(fact.id)?.match ?? 0) * WEIGHTS.precedes +
        ((peaks.get(place.conversation) ?? 0) - highest) * WEIGHTS.conversation +
        Number(speaker.some((term) => asked.has(term))) * WEIGHTS.speaker +
        // Short turns are mostly courtesies, which BM25 favours.
        Math.min(Math.log(fact.value.length / USUAL_CHARACTERS), 1) * WEIGHTS.length +
        Number(asksWhen && (RELATIVE_TIME.test(fact.value) || CALENDAR.test(fact.value))) * WEIGHTS.tellsWhen;
      return [fact.id, score];
    }),
  );
}
