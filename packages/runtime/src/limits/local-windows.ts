export const WINDOW_MS = 60_000;

/** At most `limit` admissions under `key` in any 60 seconds. */
export interface Rule {
  key: string;
  limit: number;
}

/** The first rule that had no room, and the wait until it has. */
export interface Full {
  rule: number;
  waitMs: number;
}

export interface LocalWindows {
  full(rules: Rule[]): Full | null;
  record(rules: Rule[]): void;
}

/** Keeps the time of each admission: counters over fixed windows would let twice the limit through at a boundary. */
export function createLocalWindows(clock: () => number = () => performance.now()): LocalWindows {
  // Two generations, so that a key which falls idle is dropped without a timer or a scan.
  let recent = new Map<string, number[]>();
  let older = recent;
  let turnAt = 0;

  const timesOf = (key: string): number[] | undefined => recent.get(key) ?? older.get(key);

  return {
    full(rules) {
      const now = clock();
      for (const [rule, { key, limit }] of rules.entries()) {
        const waitMs = (timesOf(key)?.at(-limit) ?? -Infinity) + WINDOW_MS - now;
        if (waitMs > 0) return { rule, waitMs };
      }
      return null;
    },
    record(rules) {
      const now = clock();
      if (now >= turnAt) [older, recent, turnAt] = [recent, new Map(), now + WINDOW_MS];
      for (const { key } of rules) {
        let times = timesOf(key) ?? [];
        if (!recent.has(key)) {
          times = times.filter((time) => time > now - WINDOW_MS);
          recent.set(key, times);
        }
        times.push(now);
      }
    },
  };
}
