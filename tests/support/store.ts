import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import type { Environment } from './commands.ts';

export interface Store {
  /** The settings that open it. */
  env: Environment;
  remove(): Promise<void>;
}

export async function query<Row extends pg.QueryResultRow>(
  url: string,
  sql: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Row>(sql, values)).rows;
  } finally {
    await client.end();
  }
}

/** An empty store: a new database on this Postgres server, or else a new embedded folder. */
export async function newStore(postgres?: string): Promise<Store> {
  if (!postgres) {
    const folder = await mkdtemp(join(tmpdir(), 'vayl-test-'));
    return { env: { VAYL_DB: folder }, remove: () => rm(folder, { recursive: true, force: true }) };
  }
  const name = `vayl_${randomBytes(6).toString('hex')}`;
  await query(postgres, `create database ${name}`);
  return {
    env: { VAYL_DATABASE_URL: new URL(`/${name}`, postgres).href, VAYL_KEY: randomBytes(32).toString('hex') },
    remove: async () => void (await query(postgres, `drop database ${name} with (force)`)),
  };
}
