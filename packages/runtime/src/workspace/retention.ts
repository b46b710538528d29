import { dropOldRecords } from '@vayl/db';
import { HOUR } from '@vayl/memory';
import type { Sweep } from '../sweeps/scheduler.ts';

/** Drops old webhook deliveries, held actions, unanswered questions and feedback. */
export const workspaceRetentionSweep: Sweep = {
  name: 'workspace retention',
  everyMs: HOUR,
  run: ({ db }, tenant) => db.write(tenant, dropOldRecords),
};
