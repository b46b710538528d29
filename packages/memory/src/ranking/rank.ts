import { type Fact, GLOBAL_SCOPE, type Instant, isCurrent } from '../fact.ts';
import { terms } from '../terms.ts';
import { contextScores, type Place } from './conversation.ts';
import { fitOf } from './fit.ts';
import { type Judged, type Standing, standingOf } from './floor.ts';
import type { Query } from './query.ts';
import { ASKS_PAST, ASKS_WHEN, CALENDAR } from './words.ts';

export interface Candidate {
  fact: Fact;
  /** Its match by keyword and meaning. */
  match: number;
  similarity: number | null;
  place: Place | null;
  /** Another value of its slot, which is the one that matched. */
  foundAs?: Fact;
}

export interface Scored extends Judged {
  score: number;
  standing: Standing;
  /** Whose space it is in. */
  userId: string;
  /** Whether it is a turn of a conversation. */
  turn: boolean;
}

const WEIGHTS = { coverage: 0.8, attribute: 0.4, entity: 0.5, otherScope: 0.2, period: 1.2, time: 0.3, tense: 1 };
const OWN_NAME = /^(?:(?:user|customer|patient|first|full|preferred)_)?name$/;
const CLOCK_OR_DATE = /\d[:/-]\d|\d ?[ap]m\b/i;

/** Scores the facts of one user's space and judges each against the floor. Best first, unrelated ones included. */
export function rank(query: Query, candidates: Candidate[], userId: string, now: Instant | null): Scored[] {
  const turns = candidates.flatMap(({ fact, match, place }) => (place ? { fact, match, place } : []));
  const context = contextScores(query, turns);
  const self = selfTerms(
    userId,
    candidates.map(({ fact }) => fact),
  );
  const [asksPast, asksWhen] = [ASKS_PAST.test(query.text), ASKS_WHEN.test(query.text)];

  const mixed = now !== null && candidates.some(({ fact }) => !isCurrent(fact, now));

  const judged = candidates.map((candidate) => ({
    ...candidate,
    fit: fitOf(query, candidate.foundAs ?? candidate.fact),
  }));
  const entities = judged.flatMap(({ fit }) => (fit.entityAsked ? [fit.entity] : []));
  // A question about New York Times is not about New York.
  const isPart = (entity: string[]): boolean =>
    entities.some((other) => other.length > entity.length && entity.every((term) => other.includes(term)));

  return judged
    .map(({ fact, fit, match, similarity, place }): Scored => {
      const during = query.period !== null && query.period.from <= fact.validFrom && fact.validFrom < query.period.to;
      const happened = during && fact.kind !== 'state';
      const otherScope = fact.scope !== GLOBAL_SCOPE && !fit.met.some(({ term }) => terms(fact.scope).includes(term));
      const score =
        match +
        (context.get(fact.id) ?? 0) +
        fit.coverage * WEIGHTS.coverage +
        fit.attributeAsked * WEIGHTS.attribute +
        Number(fit.entityAsked && !isPart(fit.entity)) * WEIGHTS.entity -
        Number(otherScope) * WEIGHTS.otherScope +
        Number(happened) * WEIGHTS.period +
        Number(asksWhen && !place && (CALENDAR.test(fact.value) || CLOCK_OR_DATE.test(fact.value))) * WEIGHTS.time -
        Number(now !== null && isCurrent(fact, now) === asksPast && mixed) * WEIGHTS.tense;
      const standing = standingOf(query, { fact, fit, similarity }, self);
      return { fact, fit, similarity, score, standing, userId, turn: place !== null };
    })
    .sort(byScore);
}

/** The terms by which the user goes, as far as these facts tell. */
export function selfTerms(userId: string, facts: Fact[]): Set<string> {
  const ownNames = facts.flatMap(({ subject, value }) => (OWN_NAME.test(subject) ? value : []));
  return new Set(terms([userId, ...ownNames].join(' ')));
}

export function byScore(a: Scored, b: Scored): number {
  return b.score - a.score || b.fact.id - a.fact.id;
}
