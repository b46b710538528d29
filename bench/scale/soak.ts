import { measure, threeDigits } from '../load/measure.ts';
import { table } from '../load/table.ts';
import { withBuiltInReader } from '../peers/contenders/ours.ts';
import { fillWithin } from '../peers/fill.ts';
import { residentMegabytes } from '../peers/processes.ts';
import { perform, rowsOf } from '../peers/rows.ts';
import { type Place, withServer } from '../peers/with-server.ts';

const [SIZE, CLIENTS] = [1000, 16];
const SAMPLE_MS = 2000;

/** Reads one space and changes another, as fast as the server goes, and notes its memory each minute. */
export function soak(place: Place, minutes: number): Promise<string> {
  return withServer(withBuiltInReader, place, async (server) => {
    for (const space of ['read', 'changed']) await fillWithin(server, space, SIZE, Infinity);
    const rows = rowsOf(server, SIZE, await server.list('read', 100));
    const mix = [rows.get, rows.check, rows.recall, rows.search, rows.supersede, rows.write];
    let calls = 0;
    const next = () => {
      const [row, turn] = [mix[calls % mix.length], Math.floor(calls++ / mix.length)];
      const operation = row?.operation(row.writes ? 'changed' : 'read', turn);
      return operation && (() => perform(operation));
    };

    const lines: string[][] = [];
    for (let minute = 1; minute <= minutes; minute++) {
      const samples: Promise<number>[] = [];
      const sampling = setInterval(() => samples.push(residentMegabytes(server.pid)), SAMPLE_MS);
      const { perSecond, p99 } = await measure(next, { clients: CLIENTS, seconds: 60, most: Infinity });
      clearInterval(sampling);
      lines.push([minute, perSecond, p99, Math.max(...(await Promise.all(samples)))].map(threeDigits));
    }
    return table(['Minute', 'Calls a second', 'p99 ms', 'Highest MB'], lines);
  });
}
