import type { Transaction } from '@vayl/db';
import { terms } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { customer, listing, query, reachOf } from '../../workspace/fields.ts';
import { FINDERS, RECORD_TYPES } from '../../workspace/records/index.ts';
import { type RecordSearch, recordLayout, type TenantRecord } from '../../workspace/records/record.ts';
import { meaningOf, rankFacts, SAMPLED_NOTICE, type Scored } from '../../workspace/search.ts';
import { entry, pageOf, trimmedNotice } from '../../workspace/views.ts';

/** Each list's first, then each one's second, and so on, so that no type crowds out the rest. */
function inTurns<T>(lists: T[][]): T[] {
  return lists
    .flatMap((list) => [...list.entries()])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** A query with no searchable word is still a query, and must not match everything. */
function termsOf(query: string): string[] {
  const found = terms(query);
  return found.length > 0 ? found : [query];
}

export const searchTenantRecords = defineTool({
  name: 'search_tenant_records',
  title: 'Search the workspace',
  description: `Find open escalations (changes that await approval), conversations, customers, leads, appointments, recorded decisions and questions that memory could not answer. Without a query, the latest come first.
{"types": ["escalation", "conversation"], "since": "2026-11-01T18:00:00Z"}
{"query": "refund", "types": ["customer"]}`,
  set: 'workspace',
  capability: 'read',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    query: query().optional().describe('Keywords, or an exact conversation_id or user_id.'),
    types: z.array(z.enum(RECORD_TYPES)).max(20).optional().describe('Only these. All if left out.'),
    user_id: customer(),
    since: field.instant().optional().describe('Only what was active at or after this time (ISO 8601).'),
    ...listing(),
  }),

  async run(call, { query = null, types = [], since = 0, ...args }) {
    const asked = { reach: reachOf(call, args), terms: query === null ? [] : termsOf(query) };
    const meaning = query === null ? null : await meaningOf(call, query);
    let sampled = false;

    const searchIn = (tx: Transaction): RecordSearch => {
      const rank = async (categories: string[]): Promise<Scored[]> => {
        const found = await rankFacts(tx, { ...asked, meaning, categories, since: categories.length > 0 ? since : 0 });
        sampled ||= found.sampled;
        return found.ranked;
      };
      let all: Promise<Scored[]> | undefined;
      const facts = (categories?: string[]): Promise<Scored[]> => {
        if (categories) return rank(categories);
        all ??= rank([]);
        return all;
      };
      return { ...asked, tx, query, since, limit: args.max_results + 1, facts };
    };

    const lists = await call.read((tx) => {
      const search = searchIn(tx);
      const wanted = RECORD_TYPES.filter((type) => types.length === 0 || types.includes(type));
      return Promise.all(
        wanted.map(async (type) => (await FINDERS[type](search)).map((found): TenantRecord => ({ type, ...found }))),
      );
    });
    const { shown, truncated } = pageOf(inTurns(lists), recordLayout, args);
    call.note({ records: shown.length });
    return { records: lists.flat().filter((record) => shown.includes(record)), truncated, sampled };
  },

  render: ({ records, truncated, sampled }, args) =>
    lines(
      records.map(entry(recordLayout, args)),
      truncated && trimmedNotice('query, types, user_id or since'),
      sampled && SAMPLED_NOTICE,
    ) || 'No records match. Try other words, an earlier since, or no query to see the latest.',
});
