import { factsByIds, listWaitingFacts, messagesByIds } from '@vayl/db';
import { Draft } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { readSpace } from '../../pipeline/call.ts';
import { REASONS } from '../../replies/changes.ts';
import { fitting, inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { describeChange, type PendingView, pendingView } from './pending-view.ts';

const SENTENCE = 1000;

function entry(change: PendingView & { sentence: string | null }): string {
  const together =
    change.reason === 'gated' ? `; decided with the other gated changes of message ${change.message_id}` : '';
  return lines(
    `  #${change.id} ${describeChange(change)}`,
    change.sentence !== null && `     said: "${inline(change.sentence, SENTENCE + 1)}"`,
    `     waits because ${REASONS[change.reason]}${change.source ? ` (source: ${inline(change.source)})` : ''}${together}`,
  );
}

/** A long message is shown around the value that it proposes. */
function excerpt(text: string, value: string): string {
  if (text.length <= SENTENCE) return text;
  const start = Math.max(0, text.indexOf(value) - SENTENCE / 2);
  const end = start + SENTENCE - 2;
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}

export const pendingChanges = defineTool({
  name: 'pending_changes',
  title: 'Changes awaiting approval',
  description:
    'List the changes that wait for approval, oldest first, each with the old and new value, why it waits and what was said. Decide one with confirm_change or reject_change.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({
    ...field.space,
    limit: z.int().min(1).max(500).default(100).describe('At most this many. A long page ends early, with a cursor.'),
    cursor: field.cursor(),
  }),

  async run(call, { limit, cursor = 0, ...args }) {
    const { page, more, targets, said } = await readSpace(call, args, async (space) => {
      const waiting = await listWaitingFacts(space, { after: cursor, limit: limit + 1 });
      const page = waiting.slice(0, limit);
      const [targets, said] = await Promise.all([
        factsByIds(
          space,
          page.flatMap((fact) => fact.replaces),
        ),
        messagesByIds(
          space,
          page.map((fact) => fact.messageId),
        ),
      ]);
      return { page, more: waiting.length > limit, targets, said };
    });
    // A draft leaves out what has lapsed through expiry and has not been swept yet.
    const all = new Draft([...page, ...targets], call.now).waiting().map((fact) => {
      const text = said.find(({ id }) => id === fact.messageId)?.text ?? fact.statement;
      return { ...pendingView(fact, targets), sentence: text === null ? null : excerpt(text, fact.value) };
    });
    const changes = fitting(all, entry, 0.95);
    const last = changes.length < all.length ? changes.at(-1) : more ? page.at(-1) : undefined;
    call.note({ facts: changes.map(({ id }) => id) });
    return { changes, next_cursor: last ? String(last.id) : null };
  },

  render: ({ changes, next_cursor }) =>
    changes.length === 0 && next_cursor === null
      ? 'No changes awaiting approval.'
      : lines(
          `${changes.length} change(s) awaiting approval:`,
          changes.map(entry),
          next_cursor && `More follow: call again with cursor "${next_cursor}".`,
        ),
});
