import type { Transaction } from '../connection/transaction.ts';
import { type AuditDetail, appendAudit } from './append.ts';

/** The id of the local admin, who has no stored record and cannot be revoked. */
export const LOCAL_PRINCIPAL = 'local';

/** Records what a command did to a whole tenant, outside the call pipeline. */
export function auditLocalAction(tx: Transaction, action: string, detail: AuditDetail = {}): void {
  appendAudit(tx, [
    { at: tx.tenant.now, action, outcome: 'ok', principal: LOCAL_PRINCIPAL, user: null, space: null, detail },
  ]);
}
