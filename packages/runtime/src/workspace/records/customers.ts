import { type Customer, customersOf, listCustomers } from '@vayl/db';
import { type Finder, placed, type RecordSearch } from './record.ts';

async function matching(search: RecordSearch, query: string): Promise<Customer[]> {
  const reach = search.reach === null || search.reach.includes(query) ? [query] : [];
  const named = await listCustomers(search.tx, { ...search, reach });
  return named.length > 0 ? named : customersOf(search.tx, search, await search.facts());
}

/** By `user_id`, or by the words of their current facts. */
export const findCustomers: Finder = async (search) => {
  const found = await (search.query === null ? listCustomers(search.tx, search) : matching(search, search.query));
  return found.map(({ userId, spaces, facts, lastAt }) => ({
    id: userId,
    ...placed({ userId, agentId: '', runId: '' }, lastAt),
    summary: `${facts} fact(s)`,
    details: { spaces, facts },
  }));
};
