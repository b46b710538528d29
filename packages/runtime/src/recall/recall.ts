import { changesWaitingOn, openSpace, spaceRef, type Transaction, withCommit } from '@vayl/db';
import { byScore, type Fact, heldAt, inOrder, parseQuery, pendingOn } from '@vayl/memory';
import type { Call } from '../pipeline/call.ts';
import { type Answered, type Found, leadingFacts, modelAnswer, stated } from './answer.ts';
import { checkAttributes } from './attribute-check.ts';
import { criticalFacts } from './critical.ts';
import { meaningsOf } from './meaning.ts';
import { periodOf } from './period.ts';
import type { Question, Search } from './question.ts';
import { searchSpace } from './search.ts';
import { withSlotMates } from './slot.ts';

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
  const [[meaning = null], period] = await Promise.all([
    meaningsOf(services.embedder, [text]),
    periodOf(text, asOf ?? now),
  ]);
  const search = { ...question, query: parseQuery(text, period), meaning, now };
  const { found, critical, waiting } = await call.read((tx) => gather(call, tx, search));

  const ordered = inOrder(await checkAttributes(services.embedder, search.query, found), now);
  const leading = leadingFacts(ordered, now);
  const facts = [...new Set([...leading, ...ordered])].slice(0, limit).map(ranked);
  const shown = shownFacts({ facts, critical });
  const pending = pendingOn(shown, (await waiting).flat(), now);

  const told =
    asOf === undefined
      ? shown
      : shownFacts({ facts, critical: critical.filter((fact) => heldAt([fact], asOf).length > 0) });
  const answered = services.chat
    ? await modelAnswer(call, services.chat, search.query, told, asOf)
    : stated(search.query, facts.slice(0, leading.length), leading.length > limit);
  return { ...answered, facts, critical, pending };
}

async function gather(call: Call, tx: Transaction, search: Search) {
  const others = new Set(search.alsoUserIds?.filter((userId) => userId !== search.space.userId));
  const refs = [search.space, ...[...others].map((userId) => spaceRef(call.tenant, { ...search.space, userId }))];
  const spaces = refs.map((ref) => openSpace(tx, ref));
  const [critical, ...perSpace] = await Promise.all([
    criticalFacts(call, spaces, search.criticalCategories),
    ...spaces.map(async (space) => {
      const scored = await withSlotMates(space, search, await searchSpace(space, search));
      return scored.map((item): Found => ({ ...item, userId: space.ref.userId }));
    }),
  ]);
  const waiting = Promise.all(
    spaces.map((space, at) =>
      changesWaitingOn(space, [...(perSpace[at] ?? []).map(({ fact }) => fact), ...(critical[at] ?? [])]),
    ),
  );
  return {
    found: perSpace.flat().sort(byScore),
    critical: refs.flatMap(({ userId }, at) => (critical[at] ?? []).map((fact) => ranked({ fact, score: 0, userId }))),
    waiting: withCommit(tx, waiting),
  };
}

export function ranked({ fact, score, userId }: Pick<Found, 'fact' | 'score' | 'userId'>): Ranked {
  return { ...fact, score: Math.round(score * 1000) / 1000, userId };
}

/** The ranked facts, then the critical ones that are not among them. */
export function shownFacts({ facts, critical }: Pick<Recalled, 'facts' | 'critical'>): Ranked[] {
  return [...facts, ...critical.filter(({ id }) => !facts.some((fact) => fact.id === id))];
}
