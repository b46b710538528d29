import {
  addCounts,
  type Counts,
  countCurrentFacts,
  daysBefore,
  LONGEST_DAYS,
  openSpace,
  purgeEntries,
  purgeReceipts,
  purgeSpace,
} from '@vayl/db';
import { PURGED_ENTRIES } from '@vayl/ledger';
import { z } from 'zod';
import { outOfScope } from '../../access/authorise.ts';
import * as field from '../../arguments/fields.ts';
import { besidesFacts, tallied } from '../../erasure/counts.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { invalid } from '../../refusal.ts';
import { lines } from '../../replies/lines.ts';
import { sealNow } from '../../sweeps/sealing.ts';
import { defineTool } from '../../tool.ts';

const flag = (description: string) => z.boolean().default(false).describe(description);

export const purgeExpired = defineTool({
  name: 'purge_expired',
  title: 'Purge old records',
  description:
    "Remove a space's history and messages that are older than a number of days, for good. Current facts are kept " +
    'unless you say otherwise.',
  set: 'memory',
  capability: 'admin',
  effect: 'destructive',
  input: z.strictObject({
    older_than_days: z.int().min(1).max(LONGEST_DAYS).describe('Purge what is older than this.'),
    ...field.space,
    include_audit: flag('Also old audit entries, across the tenant. The log still verifies.'),
    include_decisions: flag('Also old decisions, across the tenant.'),
    include_receipts: flag('Also old attestations and erasure receipts, across the tenant.'),
    include_active: flag('Also active and waiting facts that have not been stated since.'),
  }),

  async run(call, args) {
    const { include_audit, include_decisions, include_receipts, include_active } = args;
    if (include_audit || include_decisions || include_receipts) {
      if (call.caller.scopes !== null) throw outOfScope(call.tool);
      if (args.user_id !== call.caller.defaultUser || args.agent_id || args.run_id) {
        throw invalid(
          'include_audit, include_decisions and include_receipts reach the whole tenant, so they are refused beside ' +
            'a named user, agent or run. Purge the space and the tenant in two calls.',
        );
      }
    }
    // Only sealed entries can be purged, and a log that cannot be sealed could not record the purge.
    if (include_audit && !(await sealNow(call.services, call.tenant))) {
      throw invalid('The audit log has been tampered with, so it is not purged. verify_audit says where.');
    }

    const before = daysBefore(call.now, args.older_than_days);
    const space = spaceOf(call, args);
    return call.write(async (tx) => {
      const counts: Counts = await purgeSpace(tx, space, { before, reach: include_active ? 'stated' : 'history' });
      if (include_decisions) addCounts(counts, { decisions: await purgeReceipts(tx, 'decisions', before) });
      if (include_receipts) addCounts(counts, { receipts: await purgeReceipts(tx, 'receipts', before) });
      if (include_audit) {
        const { removed, through } = await purgeEntries(tx, before);
        addCounts(counts, { audit_entries: removed });
        call.note({ [PURGED_ENTRIES]: through });
      }
      call.note({ days: args.older_than_days, erased: tallied(counts) });
      return { purged: counts.facts ?? 0, counts, kept: await countCurrentFacts(openSpace(tx, space)) };
    });
  },

  render: ({ purged, counts, kept }, { older_than_days }) =>
    lines(
      `Purged ${purged} record(s) older than ${older_than_days} day(s), and kept ${kept} current fact(s).`,
      besidesFacts(counts),
    ),
});
