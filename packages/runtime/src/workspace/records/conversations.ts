import { type Conversation, conversationsNamed, conversationsOf, listConversations } from '@vayl/db';
import { iso } from '@vayl/memory';
import { messageView } from '../messages.ts';
import { quoted } from '../views.ts';
import { type Finder, placed, type RecordSearch } from './record.ts';

async function matching(search: RecordSearch, query: string): Promise<Conversation[]> {
  const named = await conversationsNamed(search.tx, search, query);
  return named.length > 0 ? named : conversationsOf(search.tx, search, await search.facts());
}

/** By id, or by the words of the facts that came from them. */
export const findConversations: Finder = async (search) => {
  const found = await (search.query === null ? listConversations(search.tx, search) : matching(search, search.query));
  return found.map(({ id, ref, messages, firstAt, lastAt, last }) => ({
    id,
    ...placed(ref, lastAt),
    summary: `${messages} message(s), last${last.reply ? ' our reply' : ''}: ${last.text === null ? '(no text)' : quoted(last.text, 60)}`,
    details: { messages, started_at: iso(firstAt), last_message: messageView(last) },
  }));
};
