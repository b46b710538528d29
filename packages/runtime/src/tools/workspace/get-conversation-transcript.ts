import { factsByIds, messagesOfConversation, type OpenSpace, openSpace } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { viewOf } from '../../replies/fact-view.ts';
import { equation, fitting, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { conversationsMeant, whichSpace } from '../../workspace/conversation.ts';
import { conversation, type ListingArguments, listing } from '../../workspace/fields.ts';
import { messageView } from '../../workspace/messages.ts';
import { detailLine, excerpt, minute, quoted, spaceView } from '../../workspace/views.ts';

/** In characters, and in facts, for one message. */
const SHOWN = { concise: { text: 1000, facts: 10 }, detailed: { text: 12_000, facts: 25 } };

type Turn = Awaited<ReturnType<typeof turnsOf>>[number];

async function turnsOf(space: OpenSpace, id: string, page: { after: number; limit: number }) {
  const messages = await messagesOfConversation(space, id, page);
  const facts = await factsByIds(
    space,
    messages.flatMap((message) => message.facts),
  );
  return messages.map((message) => ({
    ...messageView(message),
    facts: facts.filter((fact) => fact.messageId === message.id).map((fact) => viewOf(fact, space.tx.tenant.now)),
  }));
}

const turnLines =
  ({ response_format: format }: ListingArguments) =>
  ({ id, at, speaker, text, reply, facts, ...origin }: Turn): string => {
    const shown = SHOWN[format];
    const who = `${excerpt(speaker ?? 'unknown speaker', 60)}${reply ? ' (reply sent)' : ''}`;
    return lines(
      `#${id} ${minute(at)} ${who}: ${text === null ? '(no text kept)' : quoted(text, shown.text)}`,
      text !== null &&
        text.length > shown.text &&
        `    (cut; ${format === 'concise' ? 'the detailed format' : 'export_memory'} has more)`,
      format === 'detailed' && detailLine({ at, ...origin }),
      facts
        .slice(0, shown.facts)
        .map((fact) =>
          lines(
            `  → ${equation(fact, 120)} (#${fact.id}, ${fact.status})`,
            format === 'detailed' && detailLine({ ...fact, value: null }),
          ),
        ),
      facts.length > shown.facts && `  → and ${facts.length - shown.facts} more (see list_memories)`,
    );
  };

export const getConversationTranscript = defineTool({
  name: 'get_conversation_transcript',
  title: 'Read a conversation',
  description:
    'The messages of one conversation in order, replies included, with the facts that each produced and their status now.',
  set: 'workspace',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({ ...conversation, ...listing(100), cursor: field.cursor() }),

  async run(call, { cursor: after = 0, ...args }) {
    const { conversation_id } = args;
    const { spaces, turns } = await call.read(async (tx) => {
      const found = await conversationsMeant(call, tx, args);
      const page = { after, limit: args.max_results + 1 };
      return {
        spaces: found.map(({ ref }) => spaceView(ref)),
        turns: found.length === 1 ? await turnsOf(openSpace(tx, found[0].ref), conversation_id, page) : [],
      };
    });
    const messages = fitting(turns.slice(0, args.max_results), turnLines(args), 0.9);
    call.note({ messages: messages.map(({ id }) => id) });
    const next_cursor = turns.length > messages.length ? String(messages.at(-1)?.id) : null;
    return { conversation_id, spaces, messages, next_cursor };
  },

  render({ conversation_id, spaces, messages, next_cursor }, args) {
    if (spaces.length > 1) return whichSpace(conversation_id, spaces);
    return lines(
      `Conversation ${quoted(conversation_id)} with ${quoted(spaces[0]?.user_id ?? '')}, oldest first:`,
      messages.map(turnLines(args)),
      next_cursor && `More follow: call again with cursor "${next_cursor}".`,
    );
  },
});
