import { listFeedback as list } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import { lines } from '../../../replies/lines.ts';
import { defineTool } from '../../../tool.ts';
import { listing } from '../../../workspace/fields.ts';
import { entry, type Layout, minute, pageOf, quoted } from '../../../workspace/views.ts';

const layout: Layout<{ id: number; principal: string; at: string; text: string }> = {
  line: ({ id, principal, at, text }) => `#${id} ${minute(at)} ${principal}: ${quoted(text, 300)}`,
  details: ({ text }) => ({ text }),
};

export const listFeedback = defineTool({
  name: 'list_feedback',
  title: 'List feedback',
  description: 'What assistants have reported with send_vayl_mcp_feedback, newest first.',
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject(listing(50)),

  async run(call, args) {
    const found = await call.read((tx) => list(tx, args.max_results + 1));
    const views = found.map((feedback) => ({ ...feedback, at: iso(feedback.at) }));
    const { shown, truncated } = pageOf(views, layout, args);
    return { feedback: shown, truncated };
  },

  render: ({ feedback, truncated }, args) =>
    lines(feedback.map(entry(layout, args)), truncated && 'There is older feedback: raise max_results.') ||
    'No feedback yet.',
});
