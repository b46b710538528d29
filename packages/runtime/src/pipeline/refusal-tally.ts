import { setTimeout as sleep } from 'node:timers/promises';
import type { AuditEvent, Tenant } from '@vayl/db';
import type { Logger } from 'pino';
import type { AuditWriter } from './audit-writer.ts';

const GATHER_MS = 5000;
const PROMPT_REFUSALS = 50;
const PAUSE_MS = 500;

/** Audits calls that a limit refused. An entry for each would hand the database the load that was just turned away. */
export interface RefusalTally {
  /** Resolves when the refusal may be sent: at once, unless the caller is retrying in a tight loop. */
  add(tenant: Tenant, event: AuditEvent): Promise<void>;
  flush(): Promise<void>;
}

/** Writes one entry for each principal and tool every few seconds, with the number of calls that it stands for. */
export function createRefusalTally(writeAudit: AuditWriter, log: Logger): RefusalTally {
  let pending = new Map<string, { tenant: Tenant; first: AuditEvent; calls: number }>();
  let timer: NodeJS.Timeout | undefined;
  let flushed: Promise<unknown> = Promise.resolve();

  async function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    const writes = [...pending.values()].map(({ tenant, first, calls }) =>
      writeAudit(tenant, { ...first, user: null, space: null, detail: { ...first.detail, calls } }).catch(
        (error: unknown) => log.warn({ err: error, calls }, 'refused calls could not be audited'),
      ),
    );
    pending = new Map();
    flushed = Promise.all([flushed, ...writes]).then(() => {});
    await flushed;
  }

  return {
    async add(tenant, event) {
      const key = `${tenant.id} ${event.principal} ${event.action}`;
      const tally = pending.get(key);
      if (tally) tally.calls++;
      else pending.set(key, { tenant, first: event, calls: 1 });
      timer ??= setTimeout(flush, GATHER_MS).unref();
      // Such a loop runs as fast as it is answered, and would take the CPU from every other tenant.
      if (tally && tally.calls > PROMPT_REFUSALS) await sleep(PAUSE_MS);
    },
    flush,
  };
}
