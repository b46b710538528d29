import { changesWaitingOn, listWaitingFacts, openSpace, spaceRef, type Transaction, withCommit } from '@vayl/db';
import { byScore, inOrder, pendingOn } from '@vayl/memory';
import type { Call } from '../pipeline/call.ts';
import { checkAttributes } from './attribute-check.ts';
import { criticalFacts } from './critical.ts';
import { meaningsOf } from './meaning.ts';
import type { Gathered, Search } from './question.ts';
import { searchSpace } from './search.ts';
import { withSlotMates } from './slot.ts';

/** A space seldom has more waiting changes than this. Reading them all at the start saves a round trip at the end. */
const FEW_WAITING = 4;

/** Searches each space by keyword and by meaning. */
export async function gatherBySearch(call: Call, asked: Omit<Search, 'meaning'>): Promise<Gathered> {
  const { embedder } = call.services;
  const [meaning = null] = await meaningsOf(embedder, [asked.text]);
  const { found, critical, waiting } = await call.read((tx) => searchSpaces(call, tx, { ...asked, meaning }));
  const checked = await checkAttributes(embedder, asked.query, found);
  return { ordered: inOrder(asked.query, checked, asked.now), critical, waiting: (await waiting).flat() };
}

async function searchSpaces(call: Call, tx: Transaction, search: Search) {
  const others = new Set(search.alsoUserIds?.filter((userId) => userId !== search.space.userId));
  const refs = [search.space, ...[...others].map((userId) => spaceRef(call.tenant, { ...search.space, userId }))];
  const spaces = refs.map((ref) => openSpace(tx, ref));
  const [critical, firstWaiting, ...perSpace] = await Promise.all([
    criticalFacts(call, spaces, search.criticalCategories),
    Promise.all(spaces.map((space) => listWaitingFacts(space, { after: 0, limit: FEW_WAITING + 1 }))),
    ...spaces.map(async (space) => withSlotMates(space, search, await searchSpace(space, search))),
  ]);
  const waiting = Promise.all(
    spaces.map((space, at) => {
      const first = firstWaiting[at] ?? [];
      const own = [...(perSpace[at] ?? []).map(({ fact }) => fact), ...(critical[at] ?? [])];
      return first.length <= FEW_WAITING ? pendingOn(own, first, search.now) : changesWaitingOn(space, own);
    }),
  );
  return {
    found: perSpace.flat().sort(byScore),
    critical: refs.flatMap(({ userId }, at) => (critical[at] ?? []).map((fact) => ({ fact, userId }))),
    waiting: withCommit(tx, waiting),
  };
}
