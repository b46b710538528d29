import { setTimeout as sleep } from 'node:timers/promises';
import { claimDeliveries, type DueDelivery, recordAttempt, type Tenant } from '@vayl/db';
import { HOUR, iso, MINUTE } from '@vayl/memory';
import type { Services } from '../services.ts';
import type { Sweep } from '../sweeps/scheduler.ts';
import { webhooks } from './endpoints.ts';
import { post, TIMEOUT } from './post.ts';

const BATCH = 32;
/** How long to wait after each failed attempt: a little over three days in all. */
const BACK_OFF = [1000, 5000, 30_000, 5 * MINUTE, 30 * MINUTE, ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR)];
const GONE = 410;
/** A slow receiver holds up other tenants' deliveries this long at most. Its attempts finish in the background. */
const PATIENCE = 1000;

async function deliver({ db, workspace }: Services, tenant: Tenant, delivery: DueDelivery): Promise<void> {
  const webhook = webhooks.get(tenant).find(({ id }) => id === delivery.webhook);
  const attempt = webhook
    ? await post(webhook, delivery.id, delivery.payload, workspace.webhookNetworks)
    : { at: iso(tenant.now), status: null, error: 'WEBHOOK_DELETED' };
  const wait = webhook && attempt.status !== GONE ? BACK_OFF[delivery.attempts.length] : undefined;
  // Jitter keeps the events of one outage from all coming back at once.
  const retry = wait === undefined ? 'failed' : tenant.now + Math.round(wait * (1 + Math.random() / 10));
  const accepted = attempt.status !== null && attempt.status >= 200 && attempt.status < 300;
  await db.write(tenant, (tx) => recordAttempt(tx, delivery.id, attempt, accepted ? 'delivered' : retry));
}

export const webhookSweep: Sweep = {
  name: 'webhooks',
  everyMs: 5000,
  concerns: (tenant) => webhooks.get(tenant).length > 0,
  async run(services, tenant) {
    const due = await services.db.write(tenant, (tx) => claimDeliveries(tx, BATCH, 2 * TIMEOUT));
    const unrecorded = (error: unknown) => services.log.warn({ err: error }, 'a webhook attempt was not recorded');
    const attempts = Promise.all(due.map((delivery) => deliver(services, tenant, delivery).catch(unrecorded)));
    return Promise.race([attempts.then(() => due.length === BATCH), sleep(PATIENCE, false, { ref: false })]);
  },
};
