import { iso } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { defineAction } from '../../workspace/action.ts';
import { pause } from '../../workspace/settings.ts';

export const pauseAgent = defineAction({
  name: 'pause_agent',
  title: 'Pause the agents',
  description:
    'Pause every agent of this workspace, for all customers, until resume_agent. Keys with the agent role can still read, but cannot write, and their safety checks answer BLOCKED or WITHHELD.',
  input: z.strictObject({
    reason: field.text(500).optional().describe("Shown in the overview. Leave customers' details out of it."),
  }),

  prepare: async (call, tx, args) => ({
    space: null,
    args,
    async perform(actor) {
      await pause.set(tx, { by: actor.id, at: iso(call.now), reason: args.reason ?? null });
      return { paused: true, changed: pause.get(call.tenant) === null };
    },
  }),

  report: ({ changed }) =>
    `${changed ? 'Paused the agents' : 'The agents were already paused'}: they cannot write or pass a safety check until resume_agent.`,
});
