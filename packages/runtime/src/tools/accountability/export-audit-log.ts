import { logLines, readHead } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lines } from '../../replies/lines.ts';
import { sealNow } from '../../sweeps/sealing.ts';
import { defineTool } from '../../tool.ts';

export const exportAuditLog = defineTool({
  name: 'export_audit_log',
  title: 'Export the audit log',
  description:
    "A page of the tenant's audit log as JSON lines, which hold no memory text. The last line is the next cursor, " +
    'or the signed checkpoint once the log is whole. `vayl verify` checks the pages joined together.',
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({
    cursor: field.cursor(),
    // Each page adds an entry of its own, so pages of one would never reach the end.
    limit: z.int().min(10).max(20_000).default(10_000).describe('At most this many entries.'),
  }),

  async run(call, { cursor: start = 0, limit }) {
    await sealNow(call.services, call.tenant);
    return call.read(async (tx) => {
      const head = await readHead(tx);
      const size = head.checkpoint?.size ?? 0;
      const end = Math.min(start + limit, size);
      const page = start < end ? await logLines(tx, start, end) : [];
      return {
        entries: page.map(({ seq, leaf, entry }) => ({ seq, leaf: leaf.toString('hex'), entry })),
        checkpoint: end === size ? head.note : null,
        next_cursor: end === size ? null : String(end),
      };
    });
  },

  render: ({ entries, checkpoint, next_cursor }) =>
    lines([...entries, checkpoint === null ? { next_cursor } : { checkpoint }].map((line) => JSON.stringify(line))),
});
