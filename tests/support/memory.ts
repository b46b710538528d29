import type { RestClient } from './rest.ts';

interface Listed {
  subject: string;
  value: string;
  status: string;
}

/** The active facts of a space, as sorted `subject=value` pairs. */
export async function current(client: RestClient, space: object = {}): Promise<string[]> {
  const { facts } = await client.data<{ facts: Listed[] }>('list_memories', space);
  return facts
    .filter((fact) => fact.status === 'ACTIVE')
    .map((fact) => `${fact.subject}=${fact.value}`)
    .sort();
}

export interface Change {
  action: string;
  id: number;
  subject: string;
  value: string;
  retired: number[];
  reason: string | null;
}

/** Remembers one caller-supplied fact, and resolves to what became of it. */
export async function state(
  client: RestClient,
  fact: object,
  args: object = {},
): Promise<Change & { message: number }> {
  const { changes, message_id } = await client.data('remember', { facts: [fact], ...args });
  return { ...changes[0], message: message_id };
}
