import { fileURLToPath } from 'node:url';
import { z } from 'zod';

const values = z.array(z.string().min(1)).min(1).optional();

const question = z.strictObject({
  ask: z.string(),
  any: values,
  all: values,
  stale: values,
  settledBy: z.number().optional(),
  ended: values,
});

/** README.md explains the fields. */
export const storySchema = z.strictObject({
  id: z.string(),
  domain: z.enum(['coding', 'support', 'personal', 'sales', 'clinical']),
  kind: z.string(),
  trap: z.boolean(),
  messages: z.array(z.string()).min(2).max(6),
  changing: z.array(z.number()),
  questions: z.array(question).min(1),
});

export type Story = z.infer<typeof storySchema>;
export type Question = z.infer<typeof question>;

export function storyFile(part: 'tuning' | 'held-out' | 'fresh'): string {
  return fileURLToPath(new URL(`stories/${part}.jsonl`, import.meta.url));
}
