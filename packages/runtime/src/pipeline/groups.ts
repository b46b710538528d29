import { DatabaseUnavailable, Overloaded, TenantDeleted } from '@vayl/db';

export type Join<Item, Result> = (key: string | number, item: Item) => Promise<Result>;

interface Member<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** No member caused these. After the first, the group may even have been committed. */
const SHARED_FAILURES = [DatabaseUnavailable, Overloaded, TenantDeleted];

/**
 * Lets calls share a transaction without waiting for company: those that arrive together, or while their key's group
 * is running, form its next one. A full group starts at once, so a backlog meets the pool's limits like any other.
 * `run` gives one result for each item, and must have no effect if it fails.
 */
export function createGroups<Item, Result>(
  most: number,
  run: (items: [Item, ...Item[]]) => Promise<Result[]>,
): Join<Item, Result> {
  const lines = new Map<string | number, { running: number; waiting: Member<Item, Result>[] }>();

  async function serve(members: Member<Item, Result>[]): Promise<void> {
    try {
      const results = await run(members.map(({ item }) => item) as [Item, ...Item[]]);
      for (const [at, { resolve }] of members.entries()) resolve(results[at] as Result);
    } catch (error) {
      if (members.length === 1 || SHARED_FAILURES.some((kind) => error instanceof kind)) {
        for (const { reject } of members) reject(error);
      } else {
        for (const member of members) await serve([member]);
      }
    }
  }

  async function start(key: string | number): Promise<void> {
    const line = lines.get(key);
    if (!line || line.waiting.length === 0) return;
    line.running++;
    await serve(line.waiting.splice(0));
    line.running--;
    if (line.waiting.length > 0) void start(key);
    else if (line.running === 0) lines.delete(key);
  }

  return (key, item) =>
    new Promise((resolve, reject) => {
      const line = lines.get(key) ?? { running: 0, waiting: [] };
      if (!lines.has(key)) {
        lines.set(key, line);
        process.nextTick(start, key);
      }
      if (line.waiting.push({ item, resolve, reject }) === most) void start(key);
    });
}
