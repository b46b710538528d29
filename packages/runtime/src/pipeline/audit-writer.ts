import { type AuditEvent, appendAudit, type Database, type Tenant } from '@vayl/db';

/** Resolves once the event is committed. */
export type AuditWriter = (tenant: Tenant, event: AuditEvent) => Promise<void>;

interface Group {
  events: AuditEvent[];
  committed: Promise<void>;
  /** Whether it still takes events. */
  open: boolean;
}

/** Audits calls that wrote nothing else. Those that arrive during a tenant's commit share its next one. */
export function createAuditWriter(db: Database): AuditWriter {
  const latest = new Map<number, Group>();

  const commit = async (tenant: Tenant, group: Group): Promise<void> => {
    group.open = false;
    try {
      await db.write(tenant, async (tx) => appendAudit(tx, group.events));
    } finally {
      if (latest.get(tenant.id) === group) latest.delete(tenant.id);
    }
  };

  return (tenant, event) => {
    const previous = latest.get(tenant.id);
    if (previous?.open) {
      previous.events.push(event);
      return previous.committed;
    }
    const start = (): Promise<void> => commit(tenant, group);
    const committed = (previous?.committed ?? Promise.resolve()).then(start, start);
    const group: Group = { events: [event], committed, open: true };
    latest.set(tenant.id, group);
    return committed;
  };
}
