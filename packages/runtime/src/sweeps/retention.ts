import { appendAudit, daysBefore, purgeSpace, spacesAfter, type Tenant } from '@vayl/db';
import { HOUR } from '@vayl/memory';
import { tallied } from '../erasure/counts.ts';
import { tenantSetting } from '../tenant-setting.ts';
import type { Sweep } from './scheduler.ts';

const SPACES_PER_TURN = 50;

export const retentionDays = tenantSetting('retention_days', (days?: number) => days ?? null);

/** The last space that this process visited in a pass under way. A restart only begins the pass again. */
const reached = new WeakMap<Tenant['keys'], string>();

/** Purges history and messages that have outlived the tenant's retention period. Current facts stay. */
export const retentionSweep: Sweep = {
  name: 'retention',
  everyMs: HOUR,
  async run({ db }, tenant) {
    const days = retentionDays.get(tenant);
    const after = reached.get(tenant.keys) ?? null;
    reached.delete(tenant.keys);
    if (days === null) return false;
    const age = { before: daysBefore(tenant.now, days), reach: 'history' } as const;
    const spaces = await db.read(tenant, (tx) => spacesAfter(tx, after, SPACES_PER_TURN));
    for (const space of spaces) {
      await db.write(tenant, async (tx) => {
        const counts = await purgeSpace(tx, space, age);
        if (Object.keys(counts).length === 0) return;
        const event = { at: tenant.now, action: 'retention', outcome: 'ok', principal: 'system' };
        appendAudit(tx, [{ ...event, user: space.user, space: space.id, detail: { days, erased: tallied(counts) } }]);
      });
    }
    const last = spaces.at(-1);
    if (last) reached.set(tenant.keys, last.id);
    return last !== undefined;
  },
};
