import { saveFeedback } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { defineTool } from '../../tool.ts';

export const sendVaylMcpFeedback = defineTool({
  name: 'send_vayl_mcp_feedback',
  title: 'Send feedback on these tools',
  description:
    "Tell this workspace's admins what was missing, confusing or wrong in these tools. It stays on this server and changes no customer's data. Leave customers' details out of it.",
  set: 'workspace',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({ feedback: field.text(4000).describe('What you tried, what happened, and what would help.') }),

  run: (call, { feedback }) =>
    call.write(async (tx) => {
      const id = await saveFeedback(tx, call.caller.id, feedback);
      call.note({ feedback: id });
      return { feedback_id: id };
    }),

  render: ({ feedback_id }) => `Feedback #${feedback_id} recorded for this workspace's admins.`,
});
