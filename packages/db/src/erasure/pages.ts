export const PAGE = 500;

/** Every record of a query that is ordered by id, a page at a time, so that memory stays flat. */
export async function* inPages<T extends { id: number }>(
  page: (after: number, limit: number) => Promise<T[]>,
): AsyncGenerator<T[]> {
  for (let after = 0; ;) {
    const records = await page(after, PAGE);
    const last = records.at(-1);
    if (!last) return;
    yield records;
    if (records.length < PAGE) return;
    after = last.id;
  }
}
