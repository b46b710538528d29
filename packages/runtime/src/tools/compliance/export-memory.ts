import { spacesOfUser } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { exportPage } from '../../erasure/export.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { defineTool } from '../../tool.ts';

export const exportMemory = defineTool({
  name: 'export_memory',
  title: "Export a user's data",
  description:
    'All that is kept about a user, as JSON: facts with their history, messages, decisions, receipts and audit ' +
    'entries. With agent_id or run_id, only that space. Until `complete` is true, call again with `next_cursor`.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({
    ...field.space,
    cursor: field.name().optional().describe('Where to continue, from the previous reply.'),
    whole_records: z
      .boolean()
      .default(false)
      .describe(
        'Never split a record. Otherwise one over 44 kB comes as {id, part, parts, json}: join the `json` texts.',
      ),
  }),

  async run(call, args) {
    const named = spaceOf(call, args);
    const only = args.agent_id || args.run_id ? named.id : undefined;
    const { records, next } = await call.read(async (tx) => {
      const spaces = only ? [named] : await spacesOfUser(tx, args.user_id);
      return exportPage(tx, { user: named.user, only, spaces, wholeRecords: args.whole_records }, args.cursor);
    });
    return {
      user_id: args.user_id,
      exported_at: iso(call.now),
      complete: next === null,
      next_cursor: next,
      ...records,
    };
  },

  render: (data) => JSON.stringify(data),
});
