import { factsAround } from '@vayl/db';
import { type Fact, isCurrent, shownValue } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lookUp } from '../../pipeline/call.ts';
import { invalid } from '../../refusal.ts';
import { viewOf } from '../../replies/fact-view.ts';
import { bullets, equation, lines } from '../../replies/lines.ts';
import { resolveSubject, subjectSpellings } from '../../slots.ts';
import { defineTool } from '../../tool.ts';
import { caution, messages, verdictOn } from './verdict.ts';

const MOST_JUDGED = 5000;

const name = (fact: Fact): string => `${equation({ ...fact, value: shownValue(fact) }, 200)} (#${fact.id})`;

export const checkBeforeAct = defineTool({
  name: 'check_before_act',
  title: 'Check before acting',
  description:
    'Call this before an action that is costly or cannot be undone. It says whether what memory holds about a subject is safe to act on: current, certain enough and not in dispute. If it answers BLOCKED, do not act; tell the user why.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({ subject: field.subject(), ...field.space, ...caution }),

  async run(call, args) {
    const subjects = subjectSpellings(call, args.subject);
    const around = await lookUp(call, args, (space) => factsAround(space, subjects, { live: MOST_JUDGED + 1 }));
    const live = around.filter((fact) => fact.retiredAt === null && subjects.includes(fact.subject));
    if (live.length > MOST_JUDGED) {
      throw invalid(
        `This subject has over ${MOST_JUDGED} facts, too many to judge. Ask safe_recall about one of them.`,
      );
    }
    const judged = live.filter((fact) => isCurrent(fact, call.now)).sort((a, b) => a.id - b.id);
    const grounds = { facts: judged, subjects, around };
    const verdict = verdictOn(call, { ...grounds, found: grounds.facts.length > 0, name }, args);
    call.note({ safe: verdict.safe, facts: grounds.facts.map(({ id }) => id) });
    const facts = grounds.facts.map((fact) => viewOf(fact, call.now));
    return { ...verdict, subject: resolveSubject(call, args.subject), facts };
  },

  render: ({ safe, subject, facts, reasons, warnings }) =>
    safe
      ? lines(
          `✅ SAFE to act on '${subject}'.`,
          bullets(facts.map((fact) => `${equation(fact)}  (#${fact.id}, confidence ${fact.confidence})`)),
          facts.length === 0 && '  It has no active fact.',
          bullets(messages(warnings), '⚠'),
        )
      : lines(`⛔ BLOCKED: do not act on '${subject}'.`, bullets(messages(reasons))),
});
