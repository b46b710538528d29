import { setImmediate } from 'node:timers/promises';

export const PAGE = 500;

/**
 * Every record of a query that is ordered by id, a page at a time, so that memory stays flat. The database reads the
 * next page while the caller works on this one, so the caller may change only records that it has been given.
 */
export async function* inPages<T extends { id: number }>(
  page: (after: number, limit: number) => Promise<T[]>,
): AsyncGenerator<T[]> {
  let records = await page(0, PAGE);
  while (records.length === PAGE) {
    const next = page((records.at(-1) as T).id, PAGE);
    // If the caller stops early, nobody awaits it.
    next.catch(() => {});
    // Statements leave at the end of a turn of the event loop, and this one may have only just begun.
    await setImmediate();
    await setImmediate();
    yield records;
    records = await next;
  }
  if (records.length > 0) yield records;
}
