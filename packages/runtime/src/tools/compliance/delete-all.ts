import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { besidesFacts } from '../../erasure/counts.ts';
import { eraseWithReceipt, receiptLine } from '../../erasure/erase.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

export const deleteAll = defineTool({
  name: 'delete_all',
  title: 'Erase a user',
  description:
    "Erase all of a user's memory for good, and destroy their key. With agent_id or run_id, only that one space. " +
    'It cannot be undone.',
  set: 'memory',
  capability: 'admin',
  effect: 'destructive',
  input: z.strictObject({ ...field.space, user_id: field.name().describe('Whose memory to erase.') }),

  run(call, args) {
    const { user, id } = spaceOf(call, args);
    return eraseWithReceipt(call, { user, space: args.agent_id || args.run_id ? id : null, subject: null }, args);
  },

  render({ erased, counts, receipt_id }, { user_id, agent_id, run_id }) {
    const reach = agent_id || run_id ? 'in that one space' : 'across every space';
    return lines(
      `Erased all memory for '${inline(user_id)}' (${erased} record(s) ${reach}). ${receiptLine(receipt_id)}`,
      besidesFacts(counts),
    );
  },
});
