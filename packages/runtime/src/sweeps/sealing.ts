import { type Sealed, sealEntries, type Tenant } from '@vayl/db';
import type { Services } from '../services.ts';
import { announce } from '../webhooks/events.ts';
import type { Sweep } from './scheduler.ts';

async function sealBatch({ db, log }: Services, tenant: Tenant): Promise<Sealed> {
  const sealed = await db.write(tenant, async (tx) => {
    const batch = await sealEntries(tx);
    if (batch.checkpoint) announce(tx, { type: 'audit.checkpoint', data: { checkpoint: batch.checkpoint } });
    return batch;
  });
  if (sealed.forged.length > 0) {
    log.error({ tenant: tenant.name, seq: sealed.forged }, 'audit rows with a wrong MAC were marked as forged');
  }
  if (sealed.damaged) {
    log.error({ tenant: tenant.name }, 'the audit log cannot be sealed: its tree does not match its signed checkpoint');
  }
  return sealed;
}

/** Seals all that was committed before it began. Resolves to false if the log is too damaged to extend. */
export async function sealNow(services: Services, tenant: Tenant): Promise<boolean> {
  for (;;) {
    const { more, damaged } = await sealBatch(services, tenant);
    if (!more) return !damaged;
  }
}

export const sealingSweep: Sweep = {
  name: 'sealing',
  everyMs: 60_000,
  followsCalls: true,
  run: async (services, tenant) => (await sealBatch(services, tenant)).more,
};
