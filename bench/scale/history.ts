import { threeDigits } from '../load/measure.ts';
import { table } from '../load/table.ts';
import { withBuiltInReader } from '../peers/contenders/ours.ts';
import { fillWithin, settle } from '../peers/fill.ts';
import { rowsOf } from '../peers/rows.ts';
import { type Place, withServer } from '../peers/with-server.ts';
import { median, TIMED, warmUp } from './medians.ts';

const [SIZE, VERSIONS] = [1000, 100];
/** The two spaces take turns, so that the machine's moods weigh on both. */
const [TURNS, CALLS] = [7, 40];

/** Two spaces with the same current facts, of which one has a long history behind each. */
export function history(place: Place): Promise<string> {
  return withServer(withBuiltInReader, place, async (server, _, database) => {
    // The versions below 1,000 are those that the rows write.
    for (let version = 1000 + VERSIONS; version > 1000; version--) {
      await fillWithin(
        { fill: (space, from, count) => server.fill(space, from, count, version) },
        'old',
        SIZE,
        Infinity,
      );
    }
    for (const space of ['old', 'new']) await fillWithin(server, space, SIZE, Infinity);
    const rows = rowsOf(server, SIZE, []);
    await warmUp(server);
    await settle(database);

    const lines: string[][] = [];
    for (const name of TIMED) {
      const times: Record<'new' | 'old', number[]> = { new: [], old: [] };
      for (let turn = 0; turn < TURNS; turn++) {
        for (const [space, medians] of Object.entries(times)) {
          medians.push(await median(rows[name], space, turn * CALLS, CALLS));
        }
      }
      const [fresh = 0, aged = 0] = Object.values(times).map((all) => all.sort((a, b) => a - b)[TURNS >> 1]);
      lines.push([name, threeDigits(fresh), threeDigits(aged), `${threeDigits(aged / fresh)}×`]);
    }
    return table(['Median ms', 'No history', `${VERSIONS} retired versions`, 'Ratio'], lines);
  });
}
