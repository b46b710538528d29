import {
  factsByIds,
  factsByName,
  factsMentioning,
  keywordHits,
  nearestOfNewest,
  openSpace,
  type SpaceRef,
  withCommit,
} from '@vayl/db';
import { type Fact, type Hit, isCurrent, type Proposal, terms } from '@vayl/memory';
import type { Lookup, Reading, RelatedFact } from '@vayl/models';
import { LIMITS } from '../arguments/fields.ts';
import { type Call, countTokens } from '../pipeline/call.ts';
import { invalid } from '../refusal.ts';
import { slotsOf } from '../slots.ts';

const PER_NAME = 40;
const PER_SEARCH = 24;
const NEAREST = 12;

/** Has the reader propose facts. It runs outside any transaction, since a model may take seconds. */
export async function readMessage(
  call: Call,
  space: SpaceRef,
  reading: Omit<Reading, 'slots' | 'find' | 'mentions' | 'most'>,
): Promise<Proposal[]> {
  const slots = slotsOf(call.services, call.tenant);
  const find = (lookup: Lookup): Promise<RelatedFact[]> => findRelated(call, space, lookup);
  const mentions = async (sought: string[]): Promise<RelatedFact[] | null> => {
    const facts = await call.lookUp((tx) => factsMentioning(openSpace(tx, space), sought));
    return facts && related(call, facts, []);
  };
  const { proposals, usage } = await call.services.reader.read({
    ...reading,
    slots,
    find,
    mentions,
    most: LIMITS.statements,
  });
  countTokens(call, usage);
  if (proposals.length > LIMITS.statements) {
    throw invalid(
      `Nothing was changed: this text makes more than ${LIMITS.statements} statements, the most that one message may. Send it in parts, or keep it whole with verbatim: true.`,
    );
  }
  return proposals;
}

/** One round trip for names alone, and two with a search. */
async function findRelated(call: Call, ref: SpaceRef, lookup: Lookup): Promise<RelatedFact[]> {
  const { embedder } = call.services;
  const [vector] = embedder && lookup.meaning ? await embedder.embed([lookup.meaning]) : [];
  const keywords = terms(lookup.keywords ?? '');
  if (keywords.length === 0 && !vector) {
    return related(call, await call.lookUp((tx) => factsByName(openSpace(tx, ref), lookup, PER_NAME)), []);
  }
  const { loading, nearest } = await call.read(async (tx) => {
    const space = openSpace(tx, ref);
    const [named, byKeyword, nearest] = await Promise.all([
      factsByName(space, lookup, PER_NAME),
      keywordHits(space, keywords, PER_SEARCH),
      embedder && vector ? nearestOfNewest(space, { model: embedder.model, vector }, NEAREST) : [],
    ]);
    const hits = [...new Set([...byKeyword, ...nearest].map(({ id }) => id))];
    const unread = hits.filter((id) => !named.some((fact) => fact.id === id));
    const inOrder = (found: Fact[]): Fact[] => [
      ...named,
      ...found.sort((a, b) => unread.indexOf(a.id) - unread.indexOf(b.id)),
    ];
    return { loading: withCommit(tx, factsByIds(space, unread).then(inOrder)), nearest };
  });
  return related(call, await loading, nearest);
}

function related({ now }: Call, facts: Fact[], nearest: Hit[]): RelatedFact[] {
  const similarity = new Map(nearest.map(({ id, score }) => [id, score]));
  return facts
    .filter((fact) => isCurrent(fact, now))
    .map((fact) => Object.assign(fact, { similarity: similarity.get(fact.id) ?? null }));
}
