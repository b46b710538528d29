import { factsByIds } from '@vayl/db';
import { removalOf } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lookUp, spaceOf } from '../../pipeline/call.ts';
import { howToApprove, naming, series, waits, withReason } from '../../replies/changes.ts';
import { equation, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { applyMessage, type Written } from '../../writing/apply-message.ts';
import { readMessage } from '../../writing/read-message.ts';
import { undoMessage } from '../../writing/undo-message.ts';

export const forget = defineTool({
  name: 'forget',
  title: 'Forget (retract a fact)',
  description:
    'Retract a fact that no longer holds and has no replacement. It leaves recall and stays in history. Say what to retract in `text`, or give its `memory_id`; `message_id` undoes all that one message did. To change a value, use remember.',
  set: 'memory',
  capability: 'write',
  effect: 'write',
  openWorld: true,
  input: z
    .strictObject({
      text: field.text(field.LIMITS.text).optional().describe('What no longer holds, as in "We dropped Sentry".'),
      ...field.space,
      memory_id: field.memoryId().optional(),
      message_id: field.id('The message to undo.').optional(),
    })
    .refine((args) => (args.text ?? args.memory_id ?? args.message_id) !== undefined, {
      path: ['text'],
      message: 'it is required unless memory_id or message_id is given',
    })
    .refine((args) => args.memory_id === undefined || args.message_id === undefined, {
      path: ['message_id'],
      message: 'it cannot be given with memory_id',
    }),

  async run(call, args) {
    const space = spaceOf(call, args);
    const { text = '', memory_id: memoryId } = args;
    if (args.message_id !== undefined) return undoMessage(call, space, args.message_id);
    if (memoryId !== undefined) {
      const facts = await lookUp(call, args, (open) => factsByIds(open, [memoryId]));
      const active = facts.filter((fact) => fact.status === 'ACTIVE');
      return applyMessage(call, { space, text: args.text, proposals: active.map(removalOf) });
    }
    const read = await readMessage(call, space, { text, intent: 'forget', observedAt: call.now, speaker: null });
    return applyMessage(call, { space, text, readFrom: text, proposals: read.filter(({ op }) => op === 'remove') });
  },

  render,
});

function render(written: Written): string {
  const { changes, mentioned } = written;
  const applied = changes.filter((change) => change.reason === null);
  const retired = applied.flatMap((change) => change.retired);
  const restored = applied.filter((change) => !change.removal);
  const flagged = changes.filter((change) => change.action === 'FLAG');
  const repeated = changes.filter((change) => waits(change) && change.action === 'DEDUP');
  const related = changes.flatMap((change) => change.related);
  const retracted = mentioned.filter(({ id }) => retired.includes(id) || !related.includes(id));
  const done = lines(
    retracted.length > 0 &&
      `Retracted (retained in history for audit): ${series(retracted.map((fact) => equation(fact)))}`,
    restored.length > 0 && `Restored: ${series(restored.map((change) => `${equation(change)} (#${change.id})`))}`,
    flagged.length > 0 && `Proposed for removal, awaiting approval: ${series(flagged.map(withReason))}`,
    repeated.length > 0 && `Already awaiting approval: ${series(repeated.map(withReason))}`,
    howToApprove([...flagged, ...repeated]),
  );
  const unclear = changes.filter((change) => change.reason === 'unclear').flatMap((change) => change.related);
  return lines(
    done || 'Nothing matching to retract, so nothing changed.',
    naming('It is unclear which fact is meant. Call forget with the memory_id of one of:', written, unclear),
  );
}
