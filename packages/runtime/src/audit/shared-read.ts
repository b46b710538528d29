import { type AuditEvent, appendAudit, type SpaceRef, spaceRef } from '@vayl/db';
import type { Call } from '../pipeline/call.ts';
import type { Ranked } from '../recall/recall.ts';

/** A call's own entry is filed under one user. Each other user whose space it searched gets an entry too. */
export async function auditSharedRead(call: Call, own: SpaceRef, userIds: string[], shown: Ranked[]): Promise<void> {
  const others = [...new Set(userIds)].filter((userId) => userId !== own.userId);
  if (others.length === 0) return;
  const events = others.map((userId): AuditEvent => {
    const { user, id } = spaceRef(call.tenant, { ...own, userId });
    const facts = shown.filter((fact) => fact.userId === userId).map((fact) => fact.id);
    const detail = { shared: true, facts };
    return { at: call.now, action: call.tool, outcome: 'ok', principal: call.caller.id, user, space: id, detail };
  });
  await call.services.db.write(call.tenant, async (tx) => appendAudit(tx, events));
}
