import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import pg from 'pg';
import { serveOnLoopback } from '../support/loopback.ts';
import { restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { connected } from '../support/sql.ts';
import { newStore } from '../support/store.ts';
import { fill } from './fill.ts';
import { FIXTURES, type Manifest, postgresMajor, startEmbedder } from './fixture.ts';

/** A statement for each table and sequence. A row stays text throughout, since its 64-bit hashes do not fit a number. */
async function dump(client: pg.Client): Promise<string> {
  const { rows: tables } = await client.query(
    `select 'vayl.' || tablename as name from pg_tables where schemaname = 'vayl' and tablename <> 'migrations' order by 1`,
  );
  const statements: string[] = [];
  for (const { name } of tables) {
    const { rows } = await client.query(`select row_to_json(t)::text as json from ${name} t`);
    if (rows.length === 0) throw new Error(`${name} is empty: give it rows in fill.ts.`);
    const all = pg.escapeLiteral(`[\n${rows.map(({ json }) => json).join(',\n')}\n]`).trim();
    statements.push(
      `insert into ${name} overriding system value select * from json_populate_recordset(null::${name}, ${all})`,
    );
  }
  const { rows: sequences } = await client.query(
    `select sequencename as name, last_value from pg_sequences where schemaname = 'vayl' and last_value is not null`,
  );
  statements.push(...sequences.map(({ name, last_value }) => `select setval('vayl.${name}', ${last_value})`));
  return `${statements.join(';\n')};\n`;
}

const { version } = JSON.parse(await readFile(new URL('../../package.json', import.meta.url), 'utf8'));
const masterKey = randomBytes(32).toString('hex');
const store = await newStore();
const embedder = await startEmbedder();
const receiver = await serveOnLoopback(async (_request, response) => void response.writeHead(204).end());
try {
  const settings = { VAYL_KEY: masterKey, VAYL_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.0/8' };
  const server = await startServer({ ...store.env, ...embedder.env, ...settings });
  const filled = await fill(restClient(server.url, server.key), receiver.url).finally(server.stop);
  await connected(store.env, async (client) => {
    const migrations = (await client.query('select from vayl.migrations')).rows.length;
    const manifest: Manifest = { migrations, embeddedMajor: await postgresMajor(client), masterKey, ...filled };
    const neverOverwrite = { flag: 'wx' };
    await writeFile(new URL(`${version}.sql`, FIXTURES), await dump(client), neverOverwrite);
    await writeFile(new URL(`${version}.json`, FIXTURES), `${JSON.stringify(manifest, null, 2)}\n`, neverOverwrite);
  });
} finally {
  await Promise.all([embedder.close(), receiver.close(), store.remove()]);
}
