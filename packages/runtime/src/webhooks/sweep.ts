import { setTimeout as sleep } from 'node:timers/promises';
import { claimDeliveries, type DueDelivery, recordAttempt, type Tenant } from '@vayl/db';
import type { Services } from '../services.ts';
import type { Sweep } from '../sweeps/scheduler.ts';
import { webhooks } from './endpoints.ts';
import { post, TIMEOUT } from './post.ts';

const BATCH = 32;
const MINUTE = 60;
const HOUR = 3600;
/** Seconds to wait after each failed attempt: a little over three days in all. */
const BACK_OFF = [1, 5, 30, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];
const GONE = 410;
/** A slow receiver holds up other tenants' deliveries this long at most. Its attempts finish in the background. */
const PATIENCE = 1000;

async function deliver({ db, workspace }: Services, tenant: Tenant, delivery: DueDelivery): Promise<void> {
  const webhook = webhooks.get(tenant).find(({ id }) => id === delivery.webhook);
  const attempt = webhook
    ? await post(webhook, delivery.id, delivery.payload, workspace.webhookNetworks)
    : { at: new Date(tenant.now).toISOString(), status: null, error: 'WEBHOOK_DELETED' };
  const wait = webhook && attempt.status !== GONE ? BACK_OFF[delivery.attempts.length] : undefined;
  // Jitter keeps the events of one outage from all coming back at once.
  const retry = wait === undefined ? 'failed' : tenant.now + Math.round(wait * (1000 + Math.random() * 100));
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
