import { type AuditEvent, appendAudit, type Database, type Tenant } from '@vayl/db';
import { createGroups } from './groups.ts';

/** Resolves once the event is committed. */
export type AuditWriter = (tenant: Tenant, event: AuditEvent) => Promise<void>;

const MOST_PER_COMMIT = 500;

/** Audits calls that wrote nothing else. Those that arrive during a tenant's commit share its next one. */
export function createAuditWriter(db: Database): AuditWriter {
  const join = createGroups<{ tenant: Tenant; event: AuditEvent }, void>(MOST_PER_COMMIT, async (entries) => {
    const events = entries.map(({ event }) => event);
    await db.write(entries[0].tenant, async (tx) => appendAudit(tx, events));
    return [];
  });
  return (tenant, event) => join(tenant.id, { tenant, event });
}
