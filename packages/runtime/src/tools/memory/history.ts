import { factsByIds, factsOfSubject, type OpenSpace } from '@vayl/db';
import { type Fact, GLOBAL_SCOPE, timeline } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { readSpace } from '../../pipeline/call.ts';
import { type FactView, viewOf } from '../../replies/fact-view.ts';
import { fitting, inline, lines } from '../../replies/lines.ts';
import { resolveSubject, subjectSpellings } from '../../slots.ts';
import { defineTool } from '../../tool.ts';

const NEWEST_SHOWN = 500;
const RENAMES_FOLLOWED = 10;

/** A subject's facts, and those that they replaced under other subjects. */
async function lineage(space: OpenSpace, subjects: string[]): Promise<Fact[]> {
  const facts = (await Promise.all(subjects.map((key) => factsOfSubject(space, key, 'all', NEWEST_SHOWN + 1)))).flat();
  const seen = new Set(facts.map(({ id }) => id));
  let latest = facts;
  for (let step = 0; step < RENAMES_FOLLOWED && latest.length > 0; step++) {
    const replaced = latest.filter((fact) => fact.flag === null).flatMap((fact) => fact.replaces);
    latest = await factsByIds(
      space,
      replaced.filter((id) => !seen.has(id)),
    );
    for (const { id } of latest) seen.add(id);
    facts.push(...latest);
  }
  return facts;
}

function step(fact: FactView, subject: string): string {
  const notes = [
    fact.subject !== subject && `as ${fact.subject}`,
    fact.scope !== GLOBAL_SCOPE && `scope: ${fact.scope}`,
    fact.flag !== null && 'not applied',
  ].filter(Boolean);
  return `${inline(fact.value)}  [${fact.status}]${notes.length > 0 ? `  (${notes.join(', ')})` : ''}`;
}

const since = (fact: FactView): string => `#${fact.id} from ${fact.valid_from.slice(0, 16)}Z`;

export const history = defineTool({
  name: 'history',
  title: 'History of a subject',
  description: 'Show every value that a subject has had, oldest first. list_memories and recall show the subjects.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({ subject: field.subject(), ...field.space }),

  async run(call, args) {
    const subject = resolveSubject(call, args.subject);
    const steps = timeline(
      await readSpace(call, args, (space) => lineage(space, subjectSpellings(call, args.subject))),
    );
    const newest = steps
      .slice(-NEWEST_SHOWN)
      .reverse()
      .map((fact) => viewOf(fact, call.now));
    const facts = fitting(newest, (fact) => `${step(fact, subject)} ${since(fact)}`, 0.85).reverse();
    return { subject, facts, complete: facts.length === steps.length };
  },

  render: ({ subject, facts, complete }) =>
    facts.length === 0
      ? `No history for '${subject}'.`
      : lines(
          `History for '${subject}' (oldest → newest):`,
          facts.map((fact, index) => `  ${index + 1}. ${step(fact, subject)}`),
          `In that order: ${facts.map(since).join(', ')}.`,
          !complete && `Only the newest ${facts.length} steps are shown. export_memory has them all.`,
        ),
});
