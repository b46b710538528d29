import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { newStore } from '../../tests/support/store.ts';
import type { Contender, Running } from './contender.ts';
import { type Model, startModel } from './model/start.ts';

export interface Place {
  /** The URL of a cluster to make databases in. */
  postgres: string;
  /** Where peers are installed. */
  scratch: string;
}

/** Starts a contender on a new database with a model of its own, so that no size or contender burdens the next. */
export async function withServer<T>(
  contender: Contender,
  { postgres, scratch }: Place,
  work: (server: Running, model: Model, database: string) => Promise<T>,
): Promise<T> {
  await using undo = new AsyncDisposableStack();
  const home = undo.use(await mkdtempDisposable(join(tmpdir(), 'vayl-bench-'))).path;
  const store = await newStore(postgres);
  undo.defer(store.remove);
  const model = await startModel(home);
  undo.defer(async () => void (await model.stop()));
  const database = (store.env.VAYL_DATABASE_URL ?? '').replace('postgres:', 'postgresql:');
  const server = await contender.start({ database, model: model.url, scratch, home });
  undo.defer(async () => void (await server.stop()));
  const result = await work(server, model, database);
  const { refused } = await model.usage();
  if (refused.length > 0)
    console.error(`${contender.name} was refused other hosts: ${[...new Set(refused)].join(', ')}`);
  return result;
}
