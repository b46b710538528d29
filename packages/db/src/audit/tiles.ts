import { hashRanges, type Range, type ReadTiles, type Tile } from '@vayl/ledger';
import { sql } from 'drizzle-orm';
import { sqlStatement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import { auditTiles } from '../schema/audit.ts';

type Places = { levels: number[]; indexes: number[] };

const placesOf = (tiles: Omit<Tile, 'hashes'>[]): Places => ({
  levels: tiles.map(({ level }) => level),
  indexes: tiles.map(({ index }) => index),
});

const load = sqlStatement<Places, Omit<Tile, 'index'> & { index: string }>(
  (p) => sql`select tile.* from unnest(${p.levels}::smallint[], ${p.indexes}::bigint[]) wanted (level, index), lateral (
    select level, index, hashes from ${auditTiles}
    where tenant = ${p.tenant} and level = wanted.level and index = wanted.index limit 1) tile`,
);

export function tileReader(tx: Transaction): ReadTiles {
  return async (wanted) => (await load(tx, placesOf(wanted))).map((tile) => ({ ...tile, index: Number(tile.index) }));
}

/** The hashes of these nodes of the tenant's tree, in hex. */
export async function proofOf(tx: Transaction, ranges: Range[]): Promise<string[]> {
  return (await hashRanges(tileReader(tx), ranges)).map((hash) => hash.toString('hex'));
}

const save = sqlStatement<Places & { hashes: Buffer[] }>(
  (p) => sql`insert into ${auditTiles} (tenant, level, index, hashes)
    select ${p.tenant}, * from unnest(${p.levels}::smallint[], ${p.indexes}::bigint[], ${p.hashes}::bytea[])
    on conflict (tenant, level, index) do update set hashes = excluded.hashes`,
);

export function saveTiles(tx: Transaction, tiles: Tile[]): void {
  save.send(tx, { ...placesOf(tiles), hashes: tiles.map(({ hashes }) => hashes) });
}
