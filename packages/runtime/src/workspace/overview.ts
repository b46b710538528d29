import { countWorkspace, type Transaction, type UserReach } from '@vayl/db';
import { DAY } from '@vayl/memory';
import { pause, writeActions } from './settings.ts';
import { minute, quoted } from './views.ts';

export type Overview = Awaited<ReturnType<typeof overviewOf>>;

export async function overviewOf(tx: Transaction, reach: UserReach) {
  const { tenant } = tx;
  const paused = pause.get(tenant);
  return {
    tenant: tenant.name,
    scoped: reach !== null,
    // The reason is free text, and may name any customer.
    paused: paused && { ...paused, reason: reach === null ? paused.reason : null },
    write_actions: writeActions.get(tenant),
    ...(await countWorkspace(tx, reach, tenant.now - DAY)),
  };
}

export function overviewLines({ paused, ...counts }: Overview): string[] {
  return [
    paused
      ? `Agents: PAUSED since ${minute(paused.at)} by ${paused.by}${paused.reason ? `, ${quoted(paused.reason)}` : ''}`
      : 'Agents: running, not paused',
    `Open escalations: ${counts.open_escalations} (${counts.unacknowledged_escalations} unacknowledged)`,
    `Conversations in the last 24 hours: ${counts.recent_conversations}`,
    `Unanswered questions in the last 24 hours: ${counts.recent_unanswered_questions}`,
    `Customers: ${counts.customers}, with ${counts.facts} fact(s)`,
    `Actions waiting for approval: ${counts.waiting_actions}`,
    `Webhook deliveries pending: ${counts.pending_deliveries}`,
  ];
}
