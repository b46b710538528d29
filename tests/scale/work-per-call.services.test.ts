import { expect, onTestFinished, test } from 'vitest';
import { fill } from '../../bench/load/fill.ts';
import { restClient } from '../support/rest.ts';
import { asEmbedder, startScriptedModel } from '../support/scripted-model.ts';
import { startServer } from '../support/server.ts';
import { startPostgres } from '../support/services.ts';
import { newStore, query } from '../support/store.ts';
import { everydayCalls } from './everyday.ts';

const FACTS = 12_000;
/** Fewer than the space's facts alone fill. */
const MOST_PAGES = 1000;

async function watchedServer(settings) {
  const postgres = await startPostgres(['fsync=off', 'autovacuum=off', 'shared_preload_libraries=pg_stat_statements']);
  onTestFinished(postgres.stop);
  const { env } = await newStore(postgres.url);
  const server = await startServer({ ...env, VAYL_DB_POOL_SIZE: '1', ...settings });
  onTestFinished(() => server.stop());
  const sql = (text) => query(env.VAYL_DATABASE_URL, text);
  await sql('create extension pg_stat_statements');
  return { team: restClient(server.url, server.key), sql };
}

// Plans are cached, so each is made while the space is small. Pages read are counted, which no clock affects.
test.each([
  ['a new database with no statistics', 0],
  ['a database whose statistics say that spaces are small', 300],
])('in %s, no call reads a large space whole', async (_, smallSpaces) => {
  const { team, sql } = await watchedServer({ VAYL_SLOT_SCHEMA: 'preset:clinical' });

  async function everyday(user_id, ids) {
    for (const [tool, args] of everydayCalls(ids)) await team.data(tool, { user_id, ...args });
  }

  for (let n = 0; n < smallSpaces; n++) await fill(team, `small_${n}`, 2);
  if (smallSpaces > 0) await sql('analyze');
  await everyday('first', await fill(team, 'first', 4));
  await fill(team, 'large', FACTS / 2, 1);
  const ids = await fill(team, 'large', FACTS);

  await sql('select pg_stat_statements_reset()');
  await everyday('large', ids);
  const heavy = await sql(`select query, (shared_blks_hit + shared_blks_read) / calls as pages from pg_stat_statements
    where query like '%"facts"%' and shared_blks_hit + shared_blks_read > calls * ${MOST_PAGES}`);
  expect(heavy).toEqual([]);
});

test('before the first statistics, storing a vector does not read the others of its space', async () => {
  const model = await startScriptedModel();
  onTestFinished(model.close);
  const { team, sql } = await watchedServer(asEmbedder(model));
  await fill(team, 'first', 100);
  // A change to the table makes Postgres plan again, as a new connection would.
  await sql('alter table vayl.vectors set (fillfactor = 100)');
  await fill(team, 'large', 2000);

  const [{ pages }] = await sql(`select (sum(shared_blks_hit + shared_blks_read) / sum(calls))::int as pages
    from pg_stat_statements where query like 'insert into "vayl"."vectors"%'`);
  expect(pages).toBeLessThan(50);
});
