import type { audit } from '../schema/audit.ts';
import type { Tenant } from '../tenants.ts';
import { type AuditEntry, entryBytes } from './append.ts';

export type AuditRow = typeof audit.$inferSelect;

export function entryOf({ id, at, action, outcome, principal, user, space, detail }: AuditRow): AuditEntry {
  return { id, at, action, outcome, principal, user, space, detail };
}

/** The bytes of the row's entry, or null unless its MAC shows that this product wrote them. */
export function authenticBytes({ keys }: Tenant, row: AuditRow): Buffer | null {
  try {
    const bytes = entryBytes(row);
    return keys.mac(bytes).equals(row.mac) ? bytes : null;
  } catch {
    // A forged row may hold what has no canonical form, such as an infinite time.
    return null;
  }
}
