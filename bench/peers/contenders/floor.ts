import { query } from '../../../tests/support/store.ts';
import { poster } from '../../load/clients.ts';
import { sampleFact } from '../../load/sample-facts.ts';
import type { Contender, Listed } from '../contender.ts';
import { launch, typescript } from '../processes.ts';

const SCHEMA = `
  create table keys (hash bytea primary key, tenant int not null);
  create table facts (tenant int, id int, value text not null, primary key (tenant, id));
  create table audit (tenant int, id bigserial, fact int, at timestamptz default now(), primary key (tenant, id));
  insert into keys values (sha256('Bearer floor'), 1)`;

export const floor: Contender = {
  name: 'floor',
  side: 'floor',
  about: 'Bare Hono and `pg`, with three prepared statements: a key lookup, one tenant query and one audit commit.',
  unhurried: true,
  async start({ database, home }) {
    await query(database, SCHEMA);
    const server = await launch(home, (port) => ({
      command: typescript(new URL('floor-server.ts', import.meta.url)),
      env: { PORT: port, DATABASE_URL: database },
      ready: '/ready',
    }));
    const post = poster(server.url, 'floor');
    return {
      ...server,
      fill: (_, from, count) =>
        query(
          database,
          'insert into facts select 1, $1 + n, value from unnest($2::text[]) with ordinality v(value, n)',
          [from, Array.from({ length: count }, (_, i) => sampleFact(from + i).value)],
        ),
      list: (_, limit) => query<Listed>(database, 'select id, value as text from facts limit $1', [limit]),
      get: (_, id) => post('/get', { id }),
    };
  },
};
