import { GrowingTree, HASH_BYTES, joinSubtrees } from './hashes.ts';
import { powerWithin, type Range } from './proofs.ts';

// A tree is stored as tiles. A tile of level 0 holds leaf hashes, and one of the next level the roots of full tiles
// below it. That is little more than one hash per leaf, and any proof reads at most two tiles per level.

/** Hashes in a full tile. At 1 KB, Postgres keeps it inline and rewriting the newest one is cheap. */
export const TILE_WIDTH = 32;

export interface TileId {
  level: number;
  index: number;
}

export interface Tile extends TileId {
  hashes: Buffer;
}

/** Those of the tiles that exist. A missing or damaged one gives a wrong hash, which no signed root will match. */
export type ReadTiles = (wanted: TileId[]) => Promise<Tile[]>;

/** Where a complete subtree lies: `count` hashes of one tile, from `offset`. */
type Span = TileId & { offset: number; count: number };

function spansOf({ start, end }: Range): Span[] {
  if (start === end) return [];
  const leaves = powerWithin(end - start);
  let [level, position, count] = [0, start, leaves];
  while (count >= TILE_WIDTH) [level, position, count] = [level + 1, position / TILE_WIDTH, count / TILE_WIDTH];
  const span = { level, index: Math.floor(position / TILE_WIDTH), offset: position % TILE_WIDTH, count };
  return [span, ...spansOf({ start: start + leaves, end })];
}

const nameOf = ({ level, index }: TileId): string => `${level}/${index}`;

async function load(read: ReadTiles, spans: Span[]): Promise<(id: TileId) => Buffer> {
  const wanted = new Map(spans.map(({ level, index }) => [nameOf({ level, index }), { level, index }]));
  const found = new Map((await read([...wanted.values()])).map((tile) => [nameOf(tile), tile.hashes]));
  return (id) => found.get(nameOf(id)) ?? Buffer.alloc(0);
}

export function hashAt(hashes: Buffer, offset: number): Buffer {
  return hashes.subarray(offset * HASH_BYTES, (offset + 1) * HASH_BYTES);
}

function rootOf(hashes: Buffer, offset: number, count: number): Buffer {
  const tree = new GrowingTree();
  for (let at = offset; at < offset + count; at++) tree.add(hashAt(hashes, at));
  return tree.root();
}

function hashRange(tile: (id: TileId) => Buffer, range: Range): Buffer {
  return joinSubtrees(spansOf(range).map((span) => rootOf(tile(span), span.offset, span.count)));
}

/** The hash of each node, from one read. */
export async function hashRanges(read: ReadTiles, ranges: Range[]): Promise<Buffer[]> {
  const tile = await load(read, ranges.flatMap(spansOf));
  return ranges.map((range) => hashRange(tile, range));
}

export interface Appended {
  /** The root that the stored tiles had, to hold against the last signed one. */
  previousRoot: Buffer;
  root: Buffer;
  /** The tiles that are new or changed. */
  tiles: Tile[];
}

/** Adds leaves to a tree of `size`, reading only the unfilled tile of each level. */
export async function appendLeaves(read: ReadTiles, size: number, leaves: Buffer[]): Promise<Appended> {
  const stored = await load(read, spansOf({ start: 0, end: size }));
  const changed = new Map<string, Tile>();
  let added = leaves;
  for (let level = 0, length = size; added.length > 0; level++, length = Math.floor(length / TILE_WIDTH)) {
    const first = Math.floor(length / TILE_WIDTH);
    const kept = stored({ level, index: first }).subarray(0, (length % TILE_WIDTH) * HASH_BYTES);
    const row = Buffer.concat([kept, ...added]);
    added = [];
    for (let index = first, at = 0; at < row.length; index++, at += TILE_WIDTH * HASH_BYTES) {
      const hashes = row.subarray(at, at + TILE_WIDTH * HASH_BYTES);
      changed.set(nameOf({ level, index }), { level, index, hashes });
      if (hashes.length === TILE_WIDTH * HASH_BYTES) added.push(rootOf(hashes, 0, TILE_WIDTH));
    }
  }
  return {
    previousRoot: hashRange(stored, { start: 0, end: size }),
    root: hashRange((id) => changed.get(nameOf(id))?.hashes ?? stored(id), { start: 0, end: size + leaves.length }),
    tiles: [...changed.values()],
  };
}
