import { erasureReceipts } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { defineTool } from '../../tool.ts';

/** A page fits in the body of one request to replay it. */
const RECEIPTS_PER_PAGE = 1000;

export const exportErasureReceipts = defineTool({
  name: 'export_erasure_receipts',
  title: 'Export erasure receipts',
  description:
    "The tenant's erasure receipts, oldest first. Keep them apart from your backups: after a restore, " +
    'replay_erasure_receipts erases the same data again. They name nobody.',
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({ cursor: field.cursor() }),

  async run(call, { cursor = 0 }) {
    const found = await call.read((tx) => erasureReceipts(tx, cursor, RECEIPTS_PER_PAGE + 1));
    const receipts = found.slice(0, RECEIPTS_PER_PAGE);
    return { receipts, next_cursor: found.length > receipts.length ? String(receipts.at(-1)?.payload.id) : null };
  },

  // As it stands, a last page is the arguments of the replay.
  render: ({ receipts, next_cursor }) => JSON.stringify({ receipts, next_cursor: next_cursor ?? undefined }),
});
