import { measure } from '../load/measure.ts';
import { perform, type Row } from '../peers/rows.ts';

export const CALLS = 200;

/** The median time of one client's calls, from the row's `from`th on. */
export async function median(row: Row | undefined, space: string, from = 0, calls = CALLS): Promise<number> {
  let turn = from;
  const next = () => {
    const operation = row?.operation(space, turn++);
    return operation && (() => perform(operation));
  };
  return (await measure(next, { clients: 1, seconds: Infinity, most: calls })).p50;
}

/** Has the server compile its hot code, on a space of 1,000 facts that is not timed. */
export async function warmUp(rows: (Row | undefined)[], space: string): Promise<void> {
  for (const row of rows) await median(row, space, 0, 1000);
}
