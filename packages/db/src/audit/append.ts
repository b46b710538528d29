import { randomFillSync } from 'node:crypto';
import { canonicalBytes } from '@vayl/ledger';
import type { Instant } from '@vayl/memory';
import { sql } from 'drizzle-orm';
import { jsonRows, sqlStatement, toJsonRows } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import { asUuid } from '../keys/keyring.ts';
import { type AuditDetail, audit } from '../schema/audit.ts';

export type { AuditDetail };

/** What happened. `user` and `space` are keyed hashes. */
export interface AuditEvent {
  at: Instant;
  action: string;
  outcome: string;
  principal: string;
  user: string | null;
  space: string | null;
  detail: AuditDetail;
}

export type AuditEntry = AuditEvent & { id: string };

/** The bytes that an entry's MAC covers. */
export function entryBytes({ id, at, action, outcome, principal, user, space, detail }: AuditEntry): Buffer {
  return canonicalBytes({ id, at, action, outcome, principal, user, space, detail });
}

const insert = sqlStatement<{ rows: string }>(
  (p) => sql`insert into ${audit} select * from ${jsonRows(audit, p.rows)}`,
);

/** The entries commit with the transaction, or not at all. */
export function appendAudit(tx: Transaction, events: AuditEvent[]): void {
  const rows = events.map((event) => {
    const entry = { ...event, id: entryId(event.at) };
    return { ...entry, tenant: tx.tenant.id, mac: tx.tenant.keys.mac(entryBytes(entry)) };
  });
  insert.send(tx, { rows: toJsonRows(audit, rows) });
}

const idBytes = randomFillSync(Buffer.alloc(16));
let written = 0;

/** The time, a count that orders this process's entries within a millisecond, and bytes that tell processes apart. */
function entryId(at: Instant): string {
  idBytes.writeUIntBE(at, 0, 6);
  idBytes.writeUInt32BE(written++ >>> 0, 6);
  return asUuid(idBytes);
}
