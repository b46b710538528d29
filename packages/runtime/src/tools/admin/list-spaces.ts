import { recentSpaces } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { fitting, inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { reachOf } from '../../workspace/fields.ts';

interface SpaceView extends field.SpaceArguments {
  facts: number;
  waiting: number;
  written_at: string;
}

const line = ({ user_id, agent_id, run_id, facts, waiting, written_at }: SpaceView): string =>
  `• ${inline(JSON.stringify({ user_id, agent_id, run_id }), 1000)}: ${facts} fact(s), ${waiting} waiting, written ${written_at}`;

export const listSpaces = defineTool({
  name: 'list_spaces',
  title: 'List spaces',
  description: 'List the spaces that the caller may read, the most recently written first.',
  set: 'admin',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({
    user_id: field.name().optional().describe("Only this user's spaces."),
    only_waiting: z.boolean().default(false).describe('Only spaces with changes that await approval.'),
    limit: z.int().min(1).max(200).default(50).describe('At most this many.'),
  }),

  async run(call, { user_id, only_waiting: onlyWaiting, limit }) {
    const reach = reachOf(call, { user_id });
    const found = await call.read((tx) => recentSpaces(tx, { reach, onlyWaiting, limit: limit + 1 }));
    const views = found.slice(0, limit).map(({ ref, facts, waiting, writtenAt }): SpaceView => {
      return {
        user_id: ref.userId,
        agent_id: ref.agentId,
        run_id: ref.runId,
        facts,
        waiting,
        written_at: iso(writtenAt),
      };
    });
    const spaces = fitting(views, line);
    return { spaces, complete: spaces.length === found.length };
  },

  render: ({ spaces, complete }) =>
    lines(spaces.map(line), !complete && 'There are more. Name a user_id, or raise limit.') || '(no spaces yet)',
});
