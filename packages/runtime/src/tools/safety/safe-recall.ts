import { factsAround } from '@vayl/db';
import { distinctFacts, NOTE_SUBJECT } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lookUp, spaceOf } from '../../pipeline/call.ts';
import { recallFacts } from '../../recall/recall.ts';
import { answerLine } from '../../recall/reply.ts';
import { viewOf } from '../../replies/fact-view.ts';
import { bullets, equation, lines } from '../../replies/lines.ts';
import { subjectSpellings } from '../../slots.ts';
import { defineTool } from '../../tool.ts';
import { recordUnanswered } from '../../workspace/unanswered.ts';
import { caution, messages, verdictOn } from './verdict.ts';

const CONSULTED = 10;

export const safeRecall = defineTool({
  name: 'safe_recall',
  title: 'Safe recall (answer only if safe)',
  description:
    'Answer a question only if the facts behind the answer, and all critical facts, are safe to act on. Otherwise the answer is WITHHELD, with the reasons. Use it in place of recall when a wrong answer would do harm.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    question: field.question(),
    ...field.space,
    ...caution,
    critical_categories: field.criticalCategories(),
  }),

  async run(call, args) {
    const { answer, restsOn, critical } = await recallFacts(call, {
      text: args.question,
      space: spaceOf(call, args),
      limit: CONSULTED,
      criticalCategories: args.critical_categories,
    });
    const facts = distinctFacts([...restsOn, ...critical]);
    // Notes share one subject without having anything to do with each other.
    const slotted = facts.filter((fact) => fact.subject !== NOTE_SUBJECT);
    const subjects = [...new Set(slotted.flatMap((fact) => subjectSpellings(call, fact.subject, fact.entity)))];
    // A recall links news to the answer that it may outdate, and that link is not stored.
    const ids = facts.flatMap(({ id, mayReplace }) => [id, ...mayReplace]);
    const around = await lookUp(call, args, (space) => factsAround(space, subjects, { ids }));

    const found = answer !== null && restsOn.length > 0;
    // Reasons give ids only, since even a subject can give the answer away.
    const verdict = verdictOn(call, { facts, subjects, around, found, name: ({ id }) => `#${id}` }, args);
    call.note({ safe: verdict.safe, facts: facts.map(({ id }) => id) });
    if (answer === null) await recordUnanswered(call, spaceOf(call, args), args.question);
    return verdict.safe
      ? {
          ...verdict,
          answer,
          rests_on: restsOn.map(({ id }) => id),
          facts: facts.map((fact) => viewOf(fact, call.now)),
        }
      : { ...verdict, answer: null, rests_on: [], facts: [] };
  },

  render: ({ safe, answer, facts, rests_on, reasons, warnings }) =>
    safe
      ? lines(
          answerLine({ answer, facts }, rests_on),
          bullets(facts.map((fact) => `${equation(fact)}  (#${fact.id})`)),
          bullets(messages(warnings), '⚠'),
        )
      : lines('⛔ WITHHELD: the answer is not safe to act on.', bullets(messages(reasons))),
});
