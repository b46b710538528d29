import { type Fact, heldAt, parseQuery, pendingOn, type Scored } from '@vayl/memory';
import type { Call } from '../pipeline/call.ts';
import { type Answered, leadingFacts, modelAnswer, stated } from './answer.ts';
import { gatherByOwner } from './by-owner.ts';
import { gatherBySearch } from './by-search.ts';
import { periodOf } from './period.ts';
import type { Question } from './question.ts';

export type { Question };

/** A fact with whose it is, and how well it fits the question. */
export type Ranked = Fact & { score: number; userId: string };

export interface Recalled extends Answered {
  /** Best first. There may be some even with no answer. */
  facts: Ranked[];
  /** Facts that reach every recall, whatever their rank. Some may be among `facts` too. */
  critical: Ranked[];
  /** Changes that wait on the facts shown. */
  pending: Fact[];
}

/** Finds the facts that bear on a question, and answers it. */
export async function recallFacts(call: Call, question: Question): Promise<Recalled> {
  const { services, now } = call;
  const { text, limit, asOf } = question;
  const search = { ...question, query: parseQuery(text, await periodOf(text, asOf ?? now)), now };
  const { ordered, waiting, ...gathered } = (await gatherByOwner(call, search)) ?? (await gatherBySearch(call, search));

  const critical = gathered.critical.map((found) => ranked({ ...found, score: 0 }));
  const leading = leadingFacts(ordered, now);
  const facts = [...new Set([...leading, ...ordered])].slice(0, limit).map(ranked);
  const shown = shownFacts({ facts, critical });
  const pending = pendingOn(shown, waiting, now);

  const told =
    asOf === undefined
      ? shown
      : shownFacts({ facts, critical: critical.filter((fact) => heldAt([fact], asOf).length > 0) });
  const answered = services.chat
    ? await modelAnswer(call, services.chat, search.query, told, asOf)
    : stated(search.query, facts.slice(0, leading.length), leading.length > limit);
  return { ...answered, facts, critical, pending };
}

export function ranked({ fact, score, userId }: Pick<Scored, 'fact' | 'score' | 'userId'>): Ranked {
  return { score: Math.round(score * 1000) / 1000, userId, ...fact };
}

/** The ranked facts, then the critical ones that are not among them. */
export function shownFacts({ facts, critical }: Pick<Recalled, 'facts' | 'critical'>): Ranked[] {
  return [...facts, ...critical.filter(({ id }) => !facts.some((fact) => fact.id === id))];
}
