import { createHash } from 'node:crypto';
import { type Fact, searchText } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { sqlStatement } from './connection/statement.ts';
import { vectors } from './schema/facts.ts';
import { spaces } from './schema/spaces.ts';
import type { LockedSpace, OpenSpace } from './spaces.ts';

/** Vectors by the search text that they were made from. */
export interface Embeddings {
  model: string;
  byText: ReadonlyMap<string, Float32Array>;
}

const NO_MODEL = 0;

/** The positive number that stands for a model in the table. */
export function modelNumber(model: string): number {
  return createHash('sha256').update(model).digest().readUInt32BE() >>> 1 || 1;
}

/** pgvector's binary form of a `vector`, which is far cheaper to write and to parse than its text. */
export function vectorBytes(vector: Float32Array): Buffer {
  const bytes = Buffer.alloc(4 + vector.length * 4);
  bytes.writeUInt16BE(vector.length);
  const floats = new DataView(bytes.buffer, bytes.byteOffset + 4);
  for (let i = 0; i < vector.length; i++) floats.setFloat32(i * 4, vector[i] as number);
  return bytes;
}

// The clock keeps the numbers rising when a space is removed and made again.
const takeNumbers = sqlStatement<{ space: string; count: number }>(
  (p) => sql`update ${spaces}
    set last_vector = greatest(last_vector, (date_part('epoch', clock_timestamp()) * 1e6)::bigint) + ${p.count}
    where tenant = ${p.tenant} and id = ${p.space}`,
);

type Put = { space: string; fact: number; live: boolean; model: number; vector: Buffer | null; following: number };

const put = sqlStatement<Put>(
  (p) => sql`insert into ${vectors} (tenant, space, fact, live, model, code, embedding, written)
    select ${p.tenant}, ${p.space}, ${p.fact}, ${p.live}, ${p.model}, binary_quantize(v), v::halfvec,
      (select last_vector - ${p.following} from ${spaces} where tenant = ${p.tenant} and id = ${p.space})
    from (select ${p.vector}::vector) given (v)
    on conflict (tenant, space, fact) do update
    set model = excluded.model, code = excluded.code, embedding = excluded.embedding, written = excluded.written,
      attempts = 0, retry_at = null`,
);

export function putVectors({ tx, ref }: LockedSpace, facts: Fact[], embeddings?: Embeddings): void {
  const model = embeddings ? modelNumber(embeddings.model) : NO_MODEL;
  if (facts.length > 0) takeNumbers.send(tx, { space: ref.id, count: facts.length });
  for (const [at, fact] of facts.entries()) {
    const vector = embeddings?.byText.get(searchText(fact));
    put.send(tx, {
      space: ref.id,
      fact: fact.id,
      live: fact.retiredAt === null,
      model: vector ? model : NO_MODEL,
      vector: vector ? vectorBytes(vector) : null,
      following: facts.length - 1 - at,
    });
  }
}

const retire = sqlStatement<{ space: string; ids: number[] }>(
  (p) =>
    sql`update ${vectors} set live = false where tenant = ${p.tenant} and space = ${p.space} and fact = any(${p.ids}::bigint[])`,
);

export function markVectorsRetired({ tx, ref }: OpenSpace, ids: number[]): void {
  if (ids.length > 0) retire.send(tx, { space: ref.id, ids });
}
