import { listLiveFacts, listRetiredFacts } from '@vayl/db';
import { hasExpired } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lookUp } from '../../pipeline/call.ts';
import { REASONS } from '../../replies/changes.ts';
import { type FactView, viewOf } from '../../replies/fact-view.ts';
import { equation, fitting, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

const RETIRED_SHOWN = 20;

function line(fact: FactView): string {
  const shown = `${equation(fact)}  (#${fact.id})`;
  if (fact.status === 'ACTIVE') return `• ${shown}`;
  if (fact.status === 'FLAGGED_CONFLICT' && fact.flag) return `⚠ ${shown} awaits approval: ${REASONS[fact.flag]}`;
  return `  ${equation(fact, 100)}  (#${fact.id}) [${fact.status}]`;
}

export const listMemories = defineTool({
  name: 'list_memories',
  title: 'List memories',
  description:
    'List the current facts of a space with their ids, oldest first, then the changes that await approval and the last few retired.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({
    ...field.space,
    limit: z
      .int()
      .min(1)
      .max(10_000)
      .default(200)
      .describe('At most this many. A long page ends early, with a cursor.'),
    cursor: field.cursor(),
    filter: field.filter(),
  }),

  async run(call, { limit, cursor = 0, filter, ...args }) {
    // No more than this fit in one reply, however short they are.
    const wanted = Math.min(limit, 3000);
    const [live, retired] = await lookUp(call, args, (space) =>
      Promise.all([
        listLiveFacts(space, { after: cursor, limit: wanted + 1, filter }),
        cursor === 0 ? listRetiredFacts(space, RETIRED_SHOWN, filter) : [],
      ]),
    );
    const page = fitting(
      live.slice(0, wanted).map((fact) => viewOf(fact, call.now)),
      line,
      0.85,
    );
    const expired = live.slice(0, page.length).filter((fact) => hasExpired(fact, call.now) && !fact.flag);
    return {
      facts: page.filter((fact) => fact.status !== 'HISTORICAL'),
      retired: [...expired, ...retired].slice(0, RETIRED_SHOWN).map((fact) => viewOf(fact, call.now)),
      next_cursor: live.length > page.length ? String(page.at(-1)?.id) : null,
    };
  },

  render: ({ facts, retired, next_cursor }) =>
    lines(
      facts.filter((fact) => fact.status === 'ACTIVE').map(line),
      facts.filter((fact) => fact.status !== 'ACTIVE').map(line),
      next_cursor && `More follow: call again with cursor "${next_cursor}", or narrow with filter.`,
      retired.length > 0 && ['Last retired (history):', ...retired.map(line)],
    ) || '(no memories yet)',
});
