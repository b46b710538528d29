import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { CallTool } from './rest.ts';

const written = z.object({
  changes: z.array(z.object({ id: z.number().nullish(), retired: z.array(z.number()) })),
});
const recalled = z.object({
  answer: z.string().nullable(),
  facts: z.array(z.object({ id: z.number(), subject: z.string(), value: z.string() })),
});

export type Change = z.infer<typeof written>['changes'][number];

export type Reply = {
  /** Empty when there is no answer, so that an "I don't know" which repeats the question cannot score. */
  firstLine: string;
  facts: z.infer<typeof recalled>['facts'];
};

export type Space = ReturnType<typeof freshSpace>;

export function freshSpace(call: CallTool) {
  const user_id = `eval-${randomUUID()}`;
  return {
    async remember(text: string, options: Record<string, unknown> = {}): Promise<Change[]> {
      const { data } = await call('remember', { text, user_id, ...options });
      return written.parse(data).changes;
    },
    async ask(question: string, tool: 'recall' | 'recall_related' = 'recall'): Promise<Reply> {
      const { result, data } = await call(tool, { question, user_id });
      const { answer, facts } = recalled.parse(data);
      const [firstLine = ''] = answer === null ? [] : result.split('\n');
      return { firstLine, facts };
    },
  };
}
