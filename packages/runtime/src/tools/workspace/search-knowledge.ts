import { terms } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { equation, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { customer, listing, query, reachOf } from '../../workspace/fields.ts';
import { findKnowledge, type Knowledge } from '../../workspace/knowledge.ts';
import { meaningOf, SAMPLED_NOTICE } from '../../workspace/search.ts';
import { entry, type Layout, pageOf, quoted, trimmedNotice } from '../../workspace/views.ts';

const layout: Layout<Knowledge> = {
  line: (fact) => `• [${quoted(fact.user_id)}] ${equation(fact)}  (#${fact.id})`,
  details: ({ agent_id, run_id, score, confidence, source, metadata, valid_from, expires_at, replaces }) => ({
    agent_id,
    run_id,
    score,
    confidence,
    source,
    metadata,
    valid_from,
    expires_at,
    replaces,
  }),
};

export const searchKnowledge = defineTool({
  name: 'search_knowledge',
  title: 'Search what the agents know',
  description:
    'Rank the current facts of every customer you may read against some keywords. Retired and waiting facts are left out. No chat model is called.',
  set: 'workspace',
  capability: 'read',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    query: query().describe('Words that the facts would contain, as in "shipping address".'),
    user_id: customer(),
    category: field.key().optional().describe('Only facts in this category.'),
    ...listing(),
  }),

  async run(call, { query, category, ...args }) {
    const asked = {
      reach: reachOf(call, args),
      terms: terms(query),
      categories: category ? [category] : [],
      meaning: await meaningOf(call, query),
    };
    const { facts, sampled } = await call.read((tx) => findKnowledge(tx, asked, args.max_results + 1));
    const { shown, truncated } = pageOf(facts, layout, args);
    call.note({ facts: shown.map(({ id }) => id) });
    return { facts: shown, truncated, sampled };
  },

  render: ({ facts, truncated, sampled }, args) =>
    lines(
      facts.map(entry(layout, args)),
      truncated && trimmedNotice('more words, user_id or category'),
      sampled && SAMPLED_NOTICE,
    ) || 'No current fact matches. Try the words that the fact itself would use.',
});
