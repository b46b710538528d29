import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { auditSharedRead } from '../../audit/shared-read.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { recallFacts, shownFacts } from '../../recall/recall.ts';
import { recallData, renderRecall } from '../../recall/reply.ts';
import { defineTool } from '../../tool.ts';
import { recordUnanswered } from '../../workspace/unanswered.ts';

export const recall = defineTool({
  name: 'recall',
  title: 'Recall (answer from memory)',
  description:
    "Answer a question from what is currently true. The first line is the answer, or says I don't know; other relevant facts follow. Retired values are left out unless you ask for history.",
  set: 'memory',
  capability: 'read',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    question: field.question(),
    ...field.space,
    explain: z.boolean().default(false).describe('Show the confidence and source of each fact, and what it replaced.'),
    include_history: z.boolean().default(false).describe('Also search retired facts.'),
    critical_categories: field.criticalCategories(),
    as_of: field.instant().optional().describe('Answer from what held at this time (ISO 8601).'),
    max_results: z.int().min(1).max(100).default(10).describe('At most this many facts, besides critical ones.'),
    filter: field.filter(),
    also_user_ids: z
      .array(field.name())
      .max(20)
      .optional()
      .describe('Also search these users, such as a shared team memory, under the same agent_id and run_id.'),
  }),

  async run(call, args) {
    const recalled = await recallFacts(call, {
      text: args.question,
      space: spaceOf(call, args),
      limit: args.max_results,
      includeHistory: args.include_history,
      asOf: args.as_of,
      filter: args.filter,
      alsoUserIds: args.also_user_ids,
      criticalCategories: args.critical_categories,
    });
    const data = recallData(recalled, call.now);
    call.note({ facts: data.facts.map(({ id }) => id) });
    if (args.also_user_ids) await auditSharedRead(call, spaceOf(call, args), args.also_user_ids, shownFacts(recalled));
    if (data.answer === null) await recordUnanswered(call, spaceOf(call, args), args.question);
    return data;
  },

  render: renderRecall,
});
