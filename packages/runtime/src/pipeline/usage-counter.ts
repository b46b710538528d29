import { addUsage, type Count, type Database, type Tenant } from '@vayl/db';
import type { Logger } from 'pino';

const FLUSH_AFTER = 1000;

/** Counters are gathered in memory and added to the database's within a second, so that a call pays nothing for them. */
export interface UsageCounter {
  add(tenant: Tenant, name: string, label: string, value?: number): void;
  /** Resolves once all that was counted here so far is in the database, or has failed to get there. */
  flush(): Promise<void>;
}

export function createUsageCounter(db: Database, log: Logger): UsageCounter {
  let pending = new Map<string, Count & { tenant: number }>();
  let timer: NodeJS.Timeout | undefined;
  let flushed = Promise.resolve();

  const gather = (tenant: number, name: string, label: string, value: number): void => {
    pending.getOrInsert(`${tenant} ${name} ${label}`, { tenant, name, label, value: 0 }).value += value;
    timer ??= setTimeout(flush, FLUSH_AFTER).unref();
  };

  const write = async (): Promise<void> => {
    const counts = [...pending.values()];
    pending = new Map();
    if (counts.length === 0) return;
    await addUsage(db, counts, Date.now()).catch((error: unknown) => {
      log.debug({ err: error }, 'usage counters will be written later');
      for (const { tenant, name, label, value } of counts) gather(tenant, name, label, value);
    });
  };

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    flushed = flushed.then(write);
    return flushed;
  }

  return { add: (tenant, name, label, value = 1) => gather(tenant.id, name, label, value), flush };
}
