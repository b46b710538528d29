import { query } from '../../tests/support/store.ts';
import { threeDigits } from '../load/measure.ts';
import type { Running } from './contender.ts';

const BATCH = 100;
/** A second sender keeps a server busy while the first waits for the database or the embedder. */
const SENDERS = 2;

export class OverBudget extends Error {}

/** Fills a space and resolves to the seconds that it took. It gives up early when its pace is far too slow. */
export async function fillWithin(
  server: Pick<Running, 'fill'>,
  space: string,
  size: number,
  budget: number,
): Promise<number> {
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  let [sent, stored] = [0, 0];
  const batch = async (): Promise<void> => {
    const [from, count] = [sent, Math.min(BATCH, size - sent)];
    sent += count;
    await server.fill(space, from, count);
    stored += count;
  };
  const hopeless = (): boolean =>
    seconds() > budget || (seconds() > budget / 4 && (seconds() * size) / stored > budget * 2);
  const sender = async (): Promise<void> => {
    while (sent < size && !hopeless()) await batch();
  };
  // The first batch makes the space.
  await batch();
  await Promise.all(Array.from({ length: SENDERS }, sender));
  if (stored === size) return seconds();
  throw new OverBudget(
    `it stored ${threeDigits(stored)} of ${threeDigits(size)} facts in ${threeDigits(seconds())} s, too slowly for the budget of ${budget} s`,
  );
}

/** Leaves a database as autovacuum and the checkpointer would have, had it grown over time. */
export async function settle(database: string): Promise<void> {
  await query(database, 'vacuum analyze');
  await query(database, 'checkpoint');
}
