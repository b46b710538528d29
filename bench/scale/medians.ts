import { measure } from '../load/measure.ts';
import type { Running } from '../peers/contender.ts';
import { fillWithin } from '../peers/fill.ts';
import { perform, type Row, rowsOf } from '../peers/rows.ts';

export const TIMED = ['recall', 'search', 'supersede', 'write'] as const;
export const CALLS = 200;
const WARM_SIZE = 1000;

/** The median time of one client's calls, from the row's `from`th on. */
export async function median(row: Row | undefined, space: string, from = 0, calls = CALLS): Promise<number> {
  let turn = from;
  const next = () => {
    const operation = row?.operation(space, turn++);
    return operation && (() => perform(operation));
  };
  return (await measure(next, { clients: 1, seconds: Infinity, most: calls })).p50;
}

/** Has the server compile its hot code, on a space that is not timed. */
export async function warmUp(server: Running): Promise<void> {
  await fillWithin(server, 'warm', WARM_SIZE, Infinity);
  const rows = rowsOf(server, WARM_SIZE, []);
  for (const name of TIMED) await median(rows[name], 'warm', 0, WARM_SIZE);
}
