import { z } from 'zod';
import type { Change, Space } from './space.ts';
import { readJsonLines, type Score, type Suite } from './suite.ts';

const message = z.object({ id: z.number(), text: z.string(), ends: z.array(z.number()) });
const line = z.object({ persona: z.string(), messages: z.array(message) });

type Message = z.infer<typeof message>;
export type Write = Message & { changes: Change[] };

export function scoreRetirements(writes: Write[]): Score {
  // A fact that was said twice belongs to both messages.
  const statedIn = new Map<number, Message[]>();
  const ended = new Set<number>();
  const caught: boolean[] = [];
  const wrong: boolean[] = [];
  const misses: string[] = [];

  for (const write of writes) {
    for (const id of write.ends) ended.add(id);
    const retiredFrom = write.changes.flatMap(({ retired }) => retired).flatMap((id) => statedIn.get(id) ?? []);

    if (write.ends.length > 0) {
      const hit = retiredFrom.some(({ id }) => write.ends.includes(id));
      caught.push(hit);
      const targets = writes.filter(({ id }) => write.ends.includes(id));
      if (!hit) misses.push(describe('not caught', write, targets));
    }
    const stillTrue = retiredFrom.filter(({ id }) => !ended.has(id));
    wrong.push(stillTrue.length > 0);
    if (stillTrue.length > 0) misses.push(describe('wrongly retired', write, stillTrue));

    for (const { id } of write.changes) {
      if (typeof id === 'number') statedIn.getOrInsert(id, []).push(write);
    }
  }
  return { verdicts: { caught, wrong }, misses };
}

function describe(fault: string, later: Message, earlier: Message[]): string {
  return [`${fault}: ${later.text}`, ...earlier.map(({ text }) => `  earlier: ${text}`)].join('\n');
}

async function run(space: Space, messages: Message[]): Promise<Score> {
  const writes: Write[] = [];
  for (const said of messages) writes.push({ ...said, changes: await space.remember(said.text) });
  return scoreRetirements(writes);
}

export const memora: Suite = {
  name: 'memora',
  credit: 'geniesinc/Memora; Apache-2.0',
  load: (file) =>
    readJsonLines(file, line).map(({ persona, messages }) => ({
      label: persona,
      run: (space) => run(space, messages),
    })),
};
