import type { RestClient } from '../support/rest.ts';

/** Sends calls all at once, through the clients in turn, and counts the answers by status. */
export async function burst(
  clients: RestClient[],
  calls: number,
  tool = 'list_memories',
  args: object = {},
): Promise<Record<number, number>> {
  const replies = await Promise.all(
    Array.from({ length: calls }, (_, i) => clients[i % clients.length]?.call(tool, args)),
  );
  const counts: Record<number, number> = {};
  for (const { status } of replies.filter((reply) => reply !== undefined)) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}
