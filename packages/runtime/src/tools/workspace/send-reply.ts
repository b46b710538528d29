import { appendReply, lockSpace } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { invalid } from '../../refusal.ts';
import { listenersOf } from '../../webhooks/endpoints.ts';
import { announce } from '../../webhooks/events.ts';
import { defineAction } from '../../workspace/action.ts';
import { theConversation } from '../../workspace/conversation.ts';
import { conversation } from '../../workspace/fields.ts';
import { quoted, spaceView } from '../../workspace/views.ts';

export const sendReply = defineAction({
  name: 'send_reply',
  title: 'Reply to a customer',
  description:
    "Send a message to the customer of a conversation, on the workspace's channel, and add it to the transcript. It reaches a real person and cannot be taken back, so agree the wording first.",
  openWorld: true,
  input: z.strictObject({
    ...conversation,
    text: field.text(field.LIMITS.value).describe('The message, as the customer will read it.'),
  }),

  async prepare(call, tx, args) {
    const { conversation_id, text } = args;
    const { ref } = await theConversation(call, tx, args);
    if (listenersOf(call.tenant, 'reply.sent').length === 0) {
      throw invalid(
        'Not sent: this workspace has no channel. An admin adds one with create_webhook {"url": "https://example.com/vayl", "events": ["reply.sent"]}.',
      );
    }
    const space = lockSpace(tx, ref);
    const where = { conversation_id, ...spaceView(ref) };
    return {
      space,
      args: { ...where, text },
      async perform(actor) {
        const id = await appendReply(space, { conversationId: conversation_id, text, principal: actor.id });
        const owner = { space: ref.id, cipher: (await space.ensure()).cipher, facts: [] };
        const data = { ...where, message_id: id, text, sent_by: actor.id };
        announce(tx, { type: 'reply.sent', data, owner }, call.sweeps);
        call.note({ message: id });
        return { ...where, message_id: id };
      },
    };
  },

  report: ({ message_id, conversation_id, user_id }) =>
    `Reply #${message_id} to ${quoted(user_id)} is in conversation ${quoted(conversation_id)} and queued for delivery.`,
});
