import { factsByIds, factsByName, keywordHits, nearestFacts, openSpace, type SpaceRef } from '@vayl/db';
import { isCurrent, type Proposal, terms } from '@vayl/memory';
import type { Lookup, Reading, RelatedFact } from '@vayl/models';
import { type Call, countTokens } from '../pipeline/call.ts';
import { slotsOf } from '../slots.ts';

const PER_NAME = 40;
const PER_SEARCH = 24;

/** Has the reader propose facts. It runs outside any transaction, since a model may take seconds. */
export async function readMessage(
  call: Call,
  space: SpaceRef,
  reading: Omit<Reading, 'slots' | 'find'>,
): Promise<Proposal[]> {
  const slots = slotsOf(call.services, call.tenant);
  const find = (lookup: Lookup): Promise<RelatedFact[]> => findRelated(call, space, lookup);
  const { proposals, usage } = await call.services.reader.read({ ...reading, slots, find });
  countTokens(call, usage);
  return proposals;
}

async function findRelated(call: Call, ref: SpaceRef, lookup: Lookup): Promise<RelatedFact[]> {
  const { embedder } = call.services;
  const [vector] = embedder && lookup.meaning ? await embedder.embed([lookup.meaning]) : [];
  return call.read(async (tx) => {
    const space = openSpace(tx, ref);
    const [named, byKeyword, byMeaning] = await Promise.all([
      factsByName(space, lookup, PER_NAME),
      keywordHits(space, terms(lookup.keywords ?? ''), PER_SEARCH),
      embedder && vector ? nearestFacts(space, { model: embedder.model, vector }, { live: true }, PER_SEARCH) : [],
    ]);
    const ids = [...new Set([...named, ...byKeyword, ...byMeaning].map(({ id }) => id))];
    const unread = ids.filter((id) => !named.some((fact) => fact.id === id));
    const similarity = new Map(byMeaning.map(({ id, score }) => [id, score]));
    return [...named, ...(await factsByIds(space, unread))]
      .filter((fact) => isCurrent(fact, call.now))
      .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
      .map((fact) => ({ ...fact, similarity: similarity.get(fact.id) ?? null }));
  });
}
