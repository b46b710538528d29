import { z } from 'zod';
import { defineAction } from '../../workspace/action.ts';
import { pause } from '../../workspace/settings.ts';

export const resumeAgent = defineAction({
  name: 'resume_agent',
  title: 'Resume the agents',
  description: 'End a pause, so that the agents of this workspace can write and act again.',
  input: z.strictObject({}),

  prepare: async (call, tx, args) => ({
    space: null,
    args,
    async perform() {
      await pause.set(tx, undefined);
      return { paused: false, changed: pause.get(call.tenant) !== null };
    },
  }),

  report: ({ changed }) => (changed ? 'Resumed the agents.' : 'The agents were not paused.'),
});
