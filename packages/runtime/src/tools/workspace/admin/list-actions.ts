import { ACTION_STATUSES, type HeldAction, listActions as list } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import { lines } from '../../../replies/lines.ts';
import { defineTool } from '../../../tool.ts';
import { listing, reachOf } from '../../../workspace/fields.ts';
import { entry, type Layout, minute, pageOf, trimmedNotice } from '../../../workspace/views.ts';

const viewOf = (action: HeldAction) => ({
  id: action.id,
  tool: action.tool,
  arguments: action.args,
  status: action.status,
  user_id: action.ref?.userId ?? null,
  requested_by: action.requestedBy,
  requested_at: iso(action.requestedAt),
  decided_by: action.decidedBy,
  decided_at: iso(action.decidedAt),
});

// The arguments are never cut: an approver must see all that they approve.
const layout: Layout<ReturnType<typeof viewOf>> = {
  line: (action) =>
    `#${action.id} ${action.tool} ${JSON.stringify(action.arguments)} (${action.requested_by}, ${minute(action.requested_at)})`,
  details: ({ status, user_id, decided_by, decided_at }) => ({ status, user_id, decided_by, decided_at }),
};

export const listActions = defineTool({
  name: 'list_actions',
  title: 'List held actions',
  description: 'The workspace write actions that wait for approval, or those already decided, newest first.',
  set: 'admin',
  capability: 'approve',
  effect: 'read',
  input: z.strictObject({ status: z.enum(ACTION_STATUSES).default('waiting'), ...listing(50) }),

  async run(call, args) {
    const found = await call.read((tx) => list(tx, reachOf(call), args.status, args.max_results + 1));
    const { shown, truncated } = pageOf(found.map(viewOf), layout, args);
    return { actions: shown, truncated };
  },

  render: ({ actions, truncated }, args) =>
    lines(actions.map(entry(layout, args)), truncated && trimmedNotice('status')) || `No action is ${args.status}.`,
});
