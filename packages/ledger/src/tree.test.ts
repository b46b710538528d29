import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  appendLeaves,
  consistencyRanges,
  GrowingTree,
  hashRanges,
  inclusionRanges,
  leafHash,
  provesConsistency,
  provesInclusion,
  type ReadTiles,
  type Tile,
} from './index.ts';

// The definitions of RFC 6962, section 2.1, with no regard for speed.
const sha = (...parts: Buffer[]): Buffer => createHash('sha256').update(Buffer.concat(parts)).digest();
const split = (n: number): number => 2 ** Math.ceil(Math.log2(n) - 1);

function root(data: Buffer[]): Buffer {
  if (data.length < 2) return data.length === 0 ? sha() : sha(Buffer.of(0), ...data);
  const k = split(data.length);
  return sha(Buffer.of(1), root(data.slice(0, k)), root(data.slice(k)));
}

function path(m: number, data: Buffer[]): Buffer[] {
  if (data.length === 1) return [];
  const k = split(data.length);
  const [left, right] = [data.slice(0, k), data.slice(k)];
  return m < k ? [...path(m, left), root(right)] : [...path(m - k, right), root(left)];
}

function subproof(m: number, data: Buffer[], whole: boolean): Buffer[] {
  if (m === data.length) return whole ? [] : [root(data)];
  const k = split(data.length);
  const [left, right] = [data.slice(0, k), data.slice(k)];
  return m <= k ? [...subproof(m, left, whole), root(right)] : [...subproof(m - k, right, false), root(left)];
}

/** A stored tree that grew by these batches. */
async function grow(batches: number[]) {
  const stored = new Map<string, Tile>();
  const read: ReadTiles = async (wanted) => wanted.flatMap(({ level, index }) => stored.get(`${level}/${index}`) ?? []);
  const data: Buffer[] = [];
  let last = root([]);
  for (const count of batches) {
    const batch = Array.from({ length: count }, (_, n) => Buffer.from(`entry ${data.length + n}`));
    const appended = await appendLeaves(read, data.length, batch.map(leafHash));
    expect(appended.previousRoot).toEqual(last);
    for (const tile of appended.tiles) stored.set(`${tile.level}/${tile.index}`, tile);
    data.push(...batch);
    last = appended.root;
  }
  return { read, data, head: { size: data.length, root: last } };
}

const batch = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 700 }), fc.constantFrom(32, 1024));
const batches = fc.array(batch, { minLength: 1, maxLength: 4 });
const RUNS = { seed: 6962, numRuns: 30 };

const spoiled = (proof: Buffer[]): Buffer[][] => [
  [...proof, sha()],
  ...proof.flatMap((_, at) => [proof.with(at, sha()), proof.toSpliced(at, 1)]),
];

test('the root is the same however the entries were batched, stored or streamed', () =>
  fc.assert(
    fc.property(batches, async (sizes) => {
      const { data, head } = await grow(sizes);
      const streamed = new GrowingTree();
      for (const entry of data) streamed.add(leafHash(entry));
      expect([head.root, streamed.root()]).toEqual([root(data), root(data)]);
    }),
    RUNS,
  ));

test('an inclusion proof is the reference one, and proves only its own leaf and place', () =>
  fc.assert(
    fc.property(batches, fc.nat(), async (sizes, pick) => {
      const { read, data, head } = await grow(sizes);
      const index = pick % head.size;
      const leaf = leafHash(data[index] as Buffer);
      const proof = await hashRanges(read, inclusionRanges(index, head.size));
      expect(proof).toEqual(path(index, data));
      expect(provesInclusion(leaf, index, proof, head)).toBe(true);
      expect(provesInclusion(leaf, index + 1, proof, head)).toBe(false);
      expect(provesInclusion(sha(), index, proof, head)).toBe(false);
      for (const wrong of spoiled(proof)) expect(provesInclusion(leaf, index, wrong, head)).toBe(false);
    }),
    RUNS,
  ));

test('a consistency proof is the reference one, and fails for a log that was rewritten or cut', () =>
  fc.assert(
    fc.property(batches, fc.nat(), async (sizes, pick) => {
      const { read, data, head } = await grow(sizes);
      for (const size of [1 + (pick % head.size), sizes[0] as number]) {
        const earlier = { size, root: root(data.slice(0, size)) };
        const proof = await hashRanges(read, consistencyRanges(size, head.size));
        expect(proof).toEqual(subproof(size, data, true));
        expect(provesConsistency(earlier, head, proof)).toBe(true);
        expect(provesConsistency({ size, root: sha() }, head, proof)).toBe(false);
        expect(provesConsistency(head, earlier, proof)).toBe(size === head.size);
        for (const wrong of spoiled(proof)) expect(provesConsistency(earlier, head, wrong)).toBe(false);
      }
    }),
    RUNS,
  ));

test('a proof in a log of a trillion entries reads a few tiles', async () => {
  let tiles = 0;
  const count: ReadTiles = async (wanted) => {
    tiles += wanted.length;
    return [];
  };
  await hashRanges(count, inclusionRanges(123_456_789_012, 1e12 + 1));
  expect(tiles).toBeLessThanOrEqual(16);
});
