import { query } from '../../tests/support/store.ts';
import { threeDigits } from '../load/measure.ts';
import { table } from '../load/table.ts';
import { withBuiltInReader } from '../peers/contenders/ours.ts';
import { fillWithin, settle } from '../peers/fill.ts';
import { rowsOf } from '../peers/rows.ts';
import { type Place, withServer } from '../peers/with-server.ts';
import { CALLS, median, TIMED, warmUp } from './medians.ts';

const SIZES = [1000, 10_000, 100_000];

/** Each row's median, and the time that Postgres spent executing its statements. */
export function growth(place: Place): Promise<string> {
  return withServer(withBuiltInReader, place, async (server, _, database) => {
    await query(place.postgres, 'create extension if not exists pg_stat_statements');
    for (const size of SIZES) await fillWithin(server, `${size}`, size, Infinity);
    await warmUp(server);
    await settle(database);

    const lines: string[][] = [];
    for (const name of TIMED) {
      const cells: string[] = [name];
      for (const size of SIZES) {
        await query(place.postgres, 'select pg_stat_statements_reset()');
        const p50 = await median(rowsOf(server, size, [])[name], `${size}`);
        const [spent] = await query(place.postgres, 'select sum(total_exec_time) as ms from pg_stat_statements');
        cells.push(`${threeDigits(p50)} (${threeDigits(spent?.ms / CALLS)})`);
      }
      lines.push(cells);
    }
    return table(['Median ms (in SQL)', ...SIZES.map((size) => `${threeDigits(size)} facts`)], lines);
  });
}
