import { addCounts, type Counts, signerFor } from '@vayl/db';
import { faultInReceipt, receiptSchema } from '@vayl/ledger';
import { z } from 'zod';
import { tallied } from '../../erasure/counts.ts';
import { eraseWithReceipt } from '../../erasure/erase.ts';
import { invalid } from '../../refusal.ts';
import { defineTool } from '../../tool.ts';

const erasure = z.object({
  type: z.literal('erasure'),
  user: z.guid(),
  space: z.guid().nullable(),
  subject: z.guid().nullable(),
  until: z.int(),
});

export const replayErasureReceipts = defineTool({
  name: 'replay_erasure_receipts',
  title: 'Replay erasure receipts',
  description:
    'After a restore from backup, erase again what these receipts erased. What was stored after each one is spared, ' +
    'so replaying twice does no harm.',
  set: 'admin',
  capability: 'admin',
  effect: 'destructive',
  input: z.strictObject({
    receipts: z.array(z.record(z.string(), z.unknown())).max(1000).describe('From export_erasure_receipts.'),
  }),

  async run(call, { receipts }) {
    const erasures = receipts.map((given, index) => {
      const receipt = receiptSchema.safeParse(given).data;
      const claims = erasure.safeParse(receipt?.payload).data;
      if (receipt && claims && faultInReceipt(receipt, signerFor(call.tenant)) === null) return claims;
      throw invalid(`receipts[${index}] is not an erasure receipt signed by this tenant's key. Nothing was erased.`);
    });

    const counts: Counts = {};
    const issued: number[] = [];
    for (const { user, space, subject, until } of erasures) {
      const done = await eraseWithReceipt(call, { user, space, subject }, {}, { replayedUntil: until });
      addCounts(counts, done.counts);
      if (done.receipt_id !== null) issued.push(done.receipt_id);
    }
    return { replayed: erasures.length, counts, receipt_ids: issued };
  },

  render: ({ replayed, counts, receipt_ids }) =>
    receipt_ids.length === 0
      ? `Replayed ${replayed} receipt(s). Nothing that they erased had come back.`
      : `Replayed ${replayed} receipt(s). ${receipt_ids.length} had data to erase again: ${tallied(counts).join(', ')}.`,
});
