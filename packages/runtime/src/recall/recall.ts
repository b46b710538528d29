import { factsByIds, keywordHits, openSpace, type SpaceRef, vectorHits } from '@vayl/db';
import { type Fact, heldAt, type Instant, isCurrent, terms } from '@vayl/memory';
import { type Call, countTokens } from '../pipeline/call.ts';
import { equation } from '../replies/lines.ts';

export interface Question {
  text: string;
  space: SpaceRef;
  limit: number;
  includeHistory?: boolean;
  asOf?: Instant | undefined;
}

export type Ranked = Fact & { score: number };

export interface Recalled {
  /** Null when it does not know. */
  answer: string | null;
  /** Best first. */
  facts: Ranked[];
  /** The facts that the answer rests on. */
  restsOn: Fact[];
  /** Facts that reach every recall, whatever their rank. */
  critical: Fact[];
  /** Changes that wait on the facts shown. */
  pending: Fact[];
}

const CANDIDATES = 50;
const RELEVANT = 0.25;
const FUSION = 10;

/** Finds the facts that bear on a question, and answers it. */
export async function recallFacts(call: Call, question: Question): Promise<Recalled> {
  const { embedder, chat } = call.services;
  const [vector] = embedder ? await embedder.embed([question.text]) : [];
  const facts = await call.read(async (tx) => {
    const space = openSpace(tx, question.space);
    const sides = question.includeHistory || question.asOf !== undefined ? [true, false] : [true];
    const rankings = await Promise.all(
      sides.flatMap((live) => [
        keywordHits(space, terms(question.text), live, CANDIDATES),
        embedder && vector
          ? vectorHits(space, embedder.model, vector, live, CANDIDATES).then((hits) =>
              hits.filter(({ score }) => score >= RELEVANT),
            )
          : [],
      ]),
    );
    const scores = new Map<number, number>();
    for (const hits of rankings)
      for (const [rank, { id }] of hits.entries()) scores.set(id, (scores.get(id) ?? 0) + 1 / (FUSION + rank));
    const found = await factsByIds(space, [...scores.keys()]);
    const eligible =
      question.asOf === undefined
        ? found.filter((fact) => isCurrent(fact, call.now) || (question.includeHistory && fact.flag === null))
        : heldAt(found, question.asOf);
    return eligible
      .map((fact) => ({ ...fact, score: scores.get(fact.id) ?? 0 }))
      .sort((a, b) => b.score - a.score || b.id - a.id)
      .slice(0, question.limit);
  });

  const found = { facts, critical: [], pending: [] };
  const [best] = facts;
  if (!best) return { ...found, answer: null, restsOn: [] };
  if (!chat) return { ...found, answer: equation(best), restsOn: [best] };
  const { text, restsOn, usage } = await chat.answerer(question.text, facts, call.now);
  countTokens(call, usage);
  return { ...found, answer: text, restsOn: facts.filter(({ id }) => restsOn.includes(id)) };
}
