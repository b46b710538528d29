import { changesWaitingOn, openSpace, type SpaceRef, spaceRef } from '@vayl/db';
import { type Fact, type Instant, isWaiting, type Metadata } from '@vayl/memory';
import { type Call, countTokens } from '../pipeline/call.ts';
import { equation } from '../replies/lines.ts';
import { criticalFacts } from './critical.ts';
import { meaningOf } from './meaning.ts';
import { searchSpace } from './search.ts';

export interface Question {
  text: string;
  space: SpaceRef;
  limit: number;
  includeHistory?: boolean;
  asOf?: Instant | undefined;
  filter?: Metadata | undefined;
  /** Also search these users, under the same agent and run. The caller must be allowed to read them. */
  alsoUserIds?: string[] | undefined;
  /** Besides the deployment's. */
  criticalCategories?: string[] | undefined;
}

/** A fact with whose it is, and how well it fits the question. */
export type Ranked = Fact & { score: number; userId: string };

export interface Recalled {
  /** Null when it does not know. */
  answer: string | null;
  /** Best first. */
  facts: Ranked[];
  /** The facts that the answer rests on. */
  restsOn: Fact[];
  /** Facts that reach every recall, whatever their rank. Some may be among `facts` too. */
  critical: Ranked[];
  /** Changes that wait on the facts shown. */
  pending: Fact[];
}

/** Finds the facts that bear on a question, and answers it. */
export async function recallFacts(call: Call, question: Question): Promise<Recalled> {
  const { embedder, chat } = call.services;
  const meaning = await meaningOf(embedder, question.text);
  const others = new Set(question.alsoUserIds?.filter((userId) => userId !== question.space.userId));
  const refs = [question.space, ...[...others].map((userId) => spaceRef(call.tenant, { ...question.space, userId }))];

  const found = await call.read(async (tx) => {
    const spaces = refs.map((ref) => openSpace(tx, ref));
    const [always, ...ranked] = await Promise.all([
      criticalFacts(call, spaces, question.criticalCategories),
      ...spaces.map((space) => searchSpace(space, question, meaning)),
    ]);
    const facts = ranked
      .flat()
      .sort((a, b) => b.score - a.score)
      .slice(0, question.limit);
    const critical = refs.flatMap(({ userId }, i) => (always[i] ?? []).map((fact) => ({ ...fact, score: 0, userId })));
    const shown = [...facts, ...critical];
    const waiting = await Promise.all(
      spaces.map((space) =>
        changesWaitingOn(
          space,
          shown.filter(({ userId }) => userId === space.ref.userId),
        ),
      ),
    );
    return { facts, critical, pending: waiting.flat().filter((fact) => isWaiting(fact, call.now)) };
  });

  const [best] = found.facts;
  const given = shownFacts(found);
  if (!chat) return { ...found, answer: best ? equation(best) : null, restsOn: best ? [best] : [] };
  const { text, restsOn, usage } = await chat.answerer(question.text, given, question.asOf ?? call.now);
  countTokens(call, usage);
  return { ...found, answer: text, restsOn: given.filter(({ id }) => restsOn.includes(id)) };
}

/** The ranked facts, then the critical ones that are not among them. */
export function shownFacts({ facts, critical }: Pick<Recalled, 'facts' | 'critical'>): Ranked[] {
  return [...facts, ...critical.filter(({ id }) => !facts.some((fact) => fact.id === id))];
}
