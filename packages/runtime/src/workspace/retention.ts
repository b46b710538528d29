import { dropOldRecords } from '@vayl/db';
import type { Sweep } from '../sweeps/scheduler.ts';

/** Drops old webhook deliveries, held actions, unanswered questions and feedback. */
export const workspaceRetentionSweep: Sweep = {
  name: 'workspace retention',
  everyMs: 3_600_000,
  run: ({ db }, tenant) => db.write(tenant, dropOldRecords),
};
