import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { recallFacts } from '../../recall/recall.ts';
import { viewOf } from '../../replies/fact-view.ts';
import { equation, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

export const recall = defineTool({
  name: 'recall',
  title: 'Recall (answer from memory)',
  description: 'Answer a question from what is currently true. Retired values are left out unless you ask for history.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    question: field.question(),
    ...field.space,
    include_history: z.boolean().default(false).describe('Also search retired facts.'),
    as_of: field.instant().optional().describe('Answer from what held at this time (ISO 8601).'),
    max_results: z.int().min(1).max(100).default(10).describe('At most this many facts.'),
  }),

  async run(call, args) {
    const { answer, facts, pending } = await recallFacts(call, {
      text: args.question,
      space: spaceOf(call, args),
      limit: args.max_results,
      includeHistory: args.include_history,
      asOf: args.as_of,
    });
    call.note({ facts: facts.map(({ id }) => id) });
    return {
      answer,
      facts: facts.map((fact) => ({ ...viewOf(fact, call.now), score: fact.score })),
      pending: pending.map(({ id }) => id),
    };
  },

  render: ({ answer, facts }) =>
    lines(
      answer ?? "I don't know: no current fact bears on that.",
      facts.slice(1).map((fact) => `• ${equation(fact)}  (#${fact.id})${fact.status === 'ACTIVE' ? '' : ' (history)'}`),
    ),
});
