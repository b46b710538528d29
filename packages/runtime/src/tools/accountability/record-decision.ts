import { lockSpace } from '@vayl/db';
import { distinctFacts } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { beliefLines, signBeliefs } from '../../audit/beliefs.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { recallFacts } from '../../recall/recall.ts';
import { inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

const FACTS_CONSULTED = 10;

export const recordDecision = defineTool({
  name: 'record_decision',
  title: 'Record a decision',
  description:
    'Record an action together with a signed snapshot of the facts consulted for it, so that explain_decision can ' +
    'later show what was believed at the time, whatever has changed since.',
  set: 'memory',
  capability: 'write',
  effect: 'write',
  openWorld: true,
  input: z.strictObject({
    action_summary: field.text(field.LIMITS.question).describe('What was decided or done.'),
    question: field.question().describe('The question whose answer it rests on.'),
    ...field.space,
  }),

  async run(call, args) {
    const { action_summary, question } = args;
    const space = spaceOf(call, args);
    const { answer, facts, critical, pending } = await recallFacts(call, {
      text: question,
      space,
      limit: FACTS_CONSULTED,
    });
    const consulted = distinctFacts([...facts, ...critical, ...pending]);
    const { id, beliefs } = await call.write((tx) =>
      signBeliefs(call, lockSpace(tx, space), 'decision', consulted, { action_summary, question, answer }),
    );
    return { decision_id: id, answer, beliefs };
  },

  render: ({ decision_id, answer, beliefs }) =>
    lines(
      `Decision #${decision_id} recorded, with a signed snapshot of ${beliefs.length} fact(s).`,
      `Answer then: ${answer === null ? "I don't know." : inline(answer)}`,
      beliefLines(beliefs),
    ),
});
