import type { RestClient } from '../support/rest.ts';

interface StoredFact {
  subject: string;
  value: string;
  status: string;
  flag: string | null;
  message_id: number;
}

/** What the store holds about one user. */
export interface Stored {
  facts: StoredFact[];
  messages: { id: number; text: string | null }[];
  audit: { action: string; outcome: string; detail: { message?: number } }[];
}

export async function storedFor(client: RestClient, user: string): Promise<Stored> {
  const stored: Stored = { facts: [], messages: [], audit: [] };
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page: Stored & { next_cursor: string | null } = await client.data('export_memory', { user_id: user, cursor });
    stored.facts.push(...page.facts);
    stored.messages.push(...page.messages);
    stored.audit.push(...page.audit);
    cursor = page.next_cursor;
  }
  return stored;
}
