import { type LockedSpace, type PayloadOwner, queueDeliveries, type SpaceState, type Transaction } from '@vayl/db';
import { type Fact, iso, type Writes } from '@vayl/memory';
import { viewOf } from '../replies/fact-view.ts';
import type { Sweeps } from '../sweeps/scheduler.ts';
import { spaceView } from '../workspace/views.ts';
import { type EventType, listenersOf, webhooks } from './endpoints.ts';
import { webhookSweep } from './sweep.ts';

export interface WebhookEvent {
  type: EventType;
  data: object;
  /** Left out for an event that must outlive its user, or has none. */
  owner?: PayloadOwner;
}

/** Queues an event in the transaction of its cause. Without `sweeps`, it waits for the next periodic visit. */
export function announce(tx: Transaction, { type, data, owner }: WebhookEvent, sweeps?: Sweeps): void {
  const { tenant } = tx;
  const listeners = listenersOf(tenant, type).map(({ id }) => id);
  if (listeners.length === 0) return;
  const payload = JSON.stringify({ type, timestamp: iso(tenant.now), data: { tenant: tenant.name, ...data } });
  queueDeliveries(tx, listeners, { event: type, payload, owner });
  tx.afterCommit(() => sweeps?.soon(webhookSweep, tenant));
}

/** Announces the facts that these writes make, reword or retire, and an escalation for each that they flag. */
export function announceWrites(
  { tx, ref }: LockedSpace,
  { cipher }: SpaceState,
  writes: Writes,
  sweeps?: Sweeps,
): void {
  if (webhooks.get(tx.tenant).length === 0) return;
  const view = (fact: Fact) => viewOf(fact, tx.tenant.now);
  const about = (type: EventType, facts: { id: number }[], data: object): void => {
    const owner = { space: ref.id, cipher, facts: facts.map(({ id }) => id) };
    announce(tx, { type, data: { ...spaceView(ref), ...data }, owner }, sweeps);
  };

  const facts = [
    ...writes.updated
      .filter(({ before, after }) => before.status !== after.status || before.value !== after.value)
      .map(({ before, after }) => ({ ...view(after), previous_status: before.status })),
    ...writes.created.map((fact) => ({ ...view(fact), previous_status: null })),
  ];
  if (facts.length > 0) about('fact.changed', facts, { facts });
  for (const fact of writes.created) {
    if (fact.status === 'FLAGGED_CONFLICT')
      about('escalation.opened', [fact], { escalation_id: fact.id, fact: view(fact) });
  }
}
