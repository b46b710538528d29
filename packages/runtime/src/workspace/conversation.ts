import { type Conversation, conversationsNamed, spaceRef, type Transaction } from '@vayl/db';
import type { z } from 'zod';
import type { Call } from '../pipeline/call.ts';
import { invalid } from '../refusal.ts';
import { lines } from '../replies/lines.ts';
import { type conversation, reachOf } from './fields.ts';
import { quoted, spaceView } from './views.ts';

const SPACES_LISTED = 20;

export type ConversationArguments = z.output<z.ZodObject<typeof conversation>>;

/** The conversation in each readable space that has used this id. One that is out of reach reads as unknown. */
export async function conversationsMeant(
  call: Call,
  tx: Transaction,
  args: ConversationArguments,
): Promise<[Conversation, ...Conversation[]]> {
  const { conversation_id: id, user_id: userId, agent_id: agentId = '', run_id: runId = '' } = args;
  const narrowed = args.agent_id !== undefined || args.run_id !== undefined;
  if (narrowed && userId === undefined) throw invalid('agent_id and run_id name a space only together with user_id.');

  const listing = { reach: reachOf(call, args), since: 0, limit: SPACES_LISTED };
  const named = userId === undefined ? null : spaceRef(call.tenant, { userId, agentId, runId });
  const exact = named ? await conversationsNamed(tx, listing, id, named.id) : [];
  const [first, ...rest] = exact.length > 0 || narrowed ? exact : await conversationsNamed(tx, listing, id);
  if (first && rest.length === 0) call.concerns(first.ref);
  if (first) return [first, ...rest];
  throw invalid(
    `No conversation ${quoted(id)} is readable here. Find its id with search_tenant_records {"types": ["conversation"]}.`,
  );
}

export function whichSpace(id: string, spaces: object[]): string {
  return lines(
    `Conversation ${quoted(id)} exists in several spaces. Call again with one of these added:`,
    spaces.map((space) => JSON.stringify(space)),
    spaces.length === SPACES_LISTED && 'These are the most recently active; there may be more.',
  );
}

export async function theConversation(call: Call, tx: Transaction, args: ConversationArguments): Promise<Conversation> {
  const found = await conversationsMeant(call, tx, args);
  if (found.length === 1) return found[0];
  const spaces = found.map(({ ref }) => spaceView(ref));
  throw invalid(whichSpace(args.conversation_id, spaces));
}
