import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { recallRelated as follow } from '../../recall/related.ts';
import { answerLine, closingLines, factLine, recallData } from '../../recall/reply.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { recordUnanswered } from '../../workspace/unanswered.ts';

export const recallRelated = defineTool({
  name: 'recall_related',
  title: 'Recall (follow links)',
  description:
    "Answer a question that spans several facts, such as where the owner of a service works. It follows links from one fact's value to the next one's entity, up to four. The first line is the answer, and the path follows.",
  set: 'memory',
  capability: 'read',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({ question: field.question(), ...field.space }),

  async run(call, args) {
    const traced = await follow(call, spaceOf(call, args), args.question);
    const data = { ...recallData(traced, call.now), path: traced.path.map(({ id }) => id) };
    call.note({ facts: data.facts.map(({ id }) => id) });
    if (data.answer === null) await recordUnanswered(call, spaceOf(call, args), args.question);
    return data;
  },

  render(data) {
    const steps = data.path.flatMap((id) => data.facts.find((fact) => fact.id === id) ?? []);
    return lines(
      answerLine(data, data.path.slice(-1)),
      steps.length > 0 && ['Path:', ...steps.map((fact, at) => `  ${at + 1}. ${factLine(fact)}`)],
      closingLines(data),
    );
  },
});
