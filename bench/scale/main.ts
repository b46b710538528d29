import { Option, program } from 'commander';
import { startPostgres } from '../../tests/support/services.ts';
import { growth } from './growth.ts';
import { history } from './history.ts';
import { soak } from './soak.ts';

const options = program
  .description("How time and memory grow with a space, its history and a server's age. Postgres, remote embedder.")
  .addOption(new Option('--only <part>').choices(['growth', 'history', 'soak']))
  .option('--minutes <count>', 'of the soak', Number, 10)
  .parse()
  .opts<{ only?: string; minutes: number }>();

const postgres = await startPostgres(['shared_buffers=1GB', 'shared_preload_libraries=pg_stat_statements']);
try {
  const place = { postgres: postgres.url, scratch: '' };
  const parts = {
    growth: () => growth(place),
    history: () => history(place),
    soak: () => soak(place, options.minutes),
  };
  for (const [name, part] of Object.entries(parts)) {
    if ((options.only ?? name) === name) console.log(`${await part()}\n`);
  }
} finally {
  await postgres.stop();
}
