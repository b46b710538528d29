import { subjectTarget } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { besidesFacts } from '../../erasure/counts.ts';
import { eraseWithReceipt, receiptLine } from '../../erasure/erase.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { lines } from '../../replies/lines.ts';
import { resolveSubject } from '../../slots.ts';
import { defineTool } from '../../tool.ts';

const MENTIONS_SHOWN = 20;

export const deleteSubject = defineTool({
  name: 'delete',
  title: 'Erase a subject',
  description:
    'Erase one subject for good: every value that it has had, and the text that quotes them. It cannot be undone. ' +
    'When something merely stopped being true, use forget, which keeps history.',
  set: 'memory',
  capability: 'delete',
  effect: 'destructive',
  input: z.strictObject({ subject: field.subject(), ...field.space }),

  async run(call, args) {
    const subject = resolveSubject(call, args.subject);
    const { user, id } = spaceOf(call, args);
    const target = { user, space: id, subject: subjectTarget(call.tenant, id, subject) };
    return { subject, ...(await eraseWithReceipt(call, target, { ...args, subject }, { subject })) };
  },

  render({ subject, erased, counts, receipt_id, still_mentioned_in: others }) {
    if (receipt_id === null) return `No records found for '${subject}'.`;
    const ids = others.slice(0, MENTIONS_SHOWN).map((id) => `#${id}`);
    return lines(
      `Erased ${erased} record(s) for '${subject}', history included. ${receiptLine(receipt_id)}`,
      besidesFacts(counts),
      others.length > 0 &&
        `${others.length} fact(s) of other subjects hold one of its values, and were kept: ${ids.join(', ')}${others.length > ids.length ? ', …' : '.'}`,
    );
  },
});
