import { LONGEST_DAYS } from '@vayl/db';
import { z } from 'zod';
import { retentionDays, retentionSweep } from '../../sweeps/retention.ts';
import { defineTool } from '../../tool.ts';
import { renderRetention } from './get-retention.ts';

export const setRetention = defineTool({
  name: 'set_retention',
  title: 'Set the retention period',
  description:
    'From now on, purge history and messages older than this from every space of the tenant, at once and then hourly.',
  set: 'admin',
  capability: 'admin',
  effect: 'destructive',
  input: z.strictObject({ days: z.int().min(0).max(LONGEST_DAYS).describe('The period. 0 keeps everything.') }),

  async run(call, { days }) {
    call.note({ days });
    await call.write((tx) => retentionDays.set(tx, days || undefined));
    call.sweeps.soon(retentionSweep, call.tenant);
    return { days: days || null };
  },
  render: renderRetention,
});
