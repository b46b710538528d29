import type { Counts } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { beliefLines, beliefsIn } from '../../audit/beliefs.ts';
import { checkReceipt, standing } from '../../audit/check-receipt.ts';
import { tallied } from '../../erasure/counts.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

export const verifyReceipt = defineTool({
  name: 'verify_receipt',
  title: 'Verify a receipt',
  description: 'Check an attestation or an erasure receipt: its signature, and that the audit log holds its entry.',
  set: 'memory',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({ receipt_id: field.id('The number that attest, delete or delete_all gave.') }),

  async run(call, { receipt_id }) {
    call.note({ receipt: receipt_id });
    return (await checkReceipt(call, 'receipts', receipt_id, call.caller.scopes)) ?? { valid: false, receipt: null };
  },

  render(checked, { receipt_id }) {
    if (!checked.receipt) return `No receipt #${receipt_id}.`;
    if (!checked.valid) return `⚠ INVALID: receipt #${receipt_id} does not hold: ${standing(checked)}`;
    const { type, at, principal, counts } = checked.receipt.payload;
    return lines(
      `✓ VALID: ${type} receipt #${receipt_id}, issued ${iso(at)} by ${principal}: ${standing(checked)}`,
      type === 'erasure' && `It removed or blanked ${tallied(counts as Counts).join(', ') || 'nothing'}.`,
      beliefLines(beliefsIn(checked.receipt)),
      checked.erased > 0 && `${checked.erased} of its values have been erased since.`,
    );
  },
});
