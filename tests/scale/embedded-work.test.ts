import { expect, inject, test } from 'vitest';
import { fill } from '../../bench/load/fill.ts';
import { withModel } from '../recall/ask.ts';
import { untilCopied } from '../recall/graded.ts';
import { connected } from '../support/sql.ts';
import { everydayCalls } from './everyday.ts';

const FACTS = 3000;

// The embedded store is another version of Postgres than the services', and plans some queries differently.
test.skipIf(inject('postgres'))('no call reads a large embedded space whole', async () => {
  const { client, server } = await withModel('embedder');
  const ids = await fill(client, 'default', FACTS);
  await untilCopied(server.url, client);

  const rowsRead = () =>
    connected(server.env, async (store) => {
      await store.query('select pg_stat_force_next_flush()');
      const { rows } = await store.query(`select sum(seq_tup_read + idx_tup_fetch)::int as read
        from pg_stat_user_tables where relname in ('facts', 'vectors')`);
      return rows[0].read;
    });
  for (const [tool, args] of everydayCalls(ids)) {
    const before = await rowsRead();
    await client.data(tool, args);
    expect.soft((await rowsRead()) - before, `${tool} ${JSON.stringify(args)}`).toBeLessThan(FACTS / 2);
  }
});
