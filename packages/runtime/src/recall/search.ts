import { factsByIds, keywordMatches, type Meaning, nearestFacts, type OpenSpace, slotValuesAt } from '@vayl/db';
import { bestHits, heldAt, isCurrent, terms } from '@vayl/memory';
import type { Question, Ranked } from './recall.ts';

const CANDIDATES = 50;
const RELEVANT = 0.25;
const FUSION = 10;

/** The facts of one space that bear on a question, best first. */
export async function searchSpace(space: OpenSpace, question: Question, meaning: Meaning | null): Promise<Ranked[]> {
  const { asOf, filter, includeHistory } = question;
  const sides = includeHistory || asOf !== undefined ? [true, false] : [true];
  const rankings = await Promise.all(
    sides.flatMap((live) => [
      keywordMatches(space, terms(question.text), { live, filter }).then(({ scores }) => bestHits(scores, CANDIDATES)),
      meaning
        ? nearestFacts(space, meaning, { live, filter }, CANDIDATES).then((hits) =>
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
    asOf === undefined
      ? found.filter((fact) => isCurrent(fact, space.tx.tenant.now) || (includeHistory && fact.flag === null))
      : heldAt([...found.filter(({ list }) => list), ...(await slotValuesAt(space, found, asOf))], asOf);
  return [...new Map(eligible.map((fact) => [fact.id, fact])).values()]
    .map((fact) => ({ ...fact, score: scores.get(fact.id) ?? 0, userId: space.ref.userId }))
    .sort((a, b) => b.score - a.score || b.id - a.id);
}
