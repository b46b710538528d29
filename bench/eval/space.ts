import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { RestClient } from '../../tests/support/rest.ts';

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

export function freshSpace(client: Pick<RestClient, 'call'>) {
  const user_id = `eval-${randomUUID()}`;

  // A failed call throws: scored as a miss, it would pass an outage off as a measurement.
  async function call(tool: string, input: object) {
    const reply = await client.call<unknown>(tool, { ...input, user_id });
    if (reply.status !== 200) throw new Error(`${tool} answered ${reply.status}: ${reply.text}`);
    return reply;
  }

  return {
    async remember(text: string, options: Record<string, unknown> = {}): Promise<Change[]> {
      const { data } = await call('remember', { text, ...options });
      return written.parse(data).changes;
    },
    async ask(question: string, tool: 'recall' | 'recall_related' = 'recall'): Promise<Reply> {
      const { text, data } = await call(tool, { question });
      const { answer, facts } = recalled.parse(data);
      const [firstLine = ''] = answer === null ? [] : text.split('\n');
      return { firstLine, facts };
    },
  };
}
