import { z } from 'zod';
import type { Reply, Space } from './space.ts';
import { readJsonLines, type Score, type Suite } from './suite.ts';

const line = z.object({
  id: z.string(),
  turns: z.array(
    z.object({ id: z.string(), session: z.string(), date: z.string(), speaker: z.string(), text: z.string() }),
  ),
  questions: z.array(z.object({ question: z.string(), evidence: z.array(z.string()) })),
});

const TOP = 10;

/** Reads a date such as "1:56 pm on 8 May, 2023" as UTC. */
export function observedAt(date: string): string {
  const [time, day] = date.split(' on ');
  return new Date(`${day} ${time} UTC`).toISOString();
}

export function findsEvidence(facts: Reply['facts'], turnOfFact: Map<number, string>, evidence: string[]): boolean {
  return facts.slice(0, TOP).some(({ id }) => evidence.some((turn) => turn === turnOfFact.get(id)));
}

async function run(space: Space, { turns, questions }: z.infer<typeof line>): Promise<Score> {
  const turnOfFact = new Map<number, string>();
  for (const turn of turns) {
    const changes = await space.remember(`${turn.speaker}: ${turn.text}`, {
      verbatim: true,
      conversation_id: turn.session,
      observed_at: observedAt(turn.date),
    });
    for (const { id } of changes) {
      // A result counts as one turn, even when a later turn repeats it.
      if (typeof id === 'number' && !turnOfFact.has(id)) turnOfFact.set(id, turn.id);
    }
  }

  const hits: boolean[] = [];
  const misses: string[] = [];
  for (const { question, evidence } of questions) {
    const { facts, firstLine } = await space.ask(question);
    const hit = findsEvidence(facts, turnOfFact, evidence);
    hits.push(hit);
    if (hit) continue;
    const wanted = turns.filter(({ id }) => evidence.includes(id)).map(({ text }) => `  wanted: ${text}`);
    misses.push([question, ...wanted, `  got: ${firstLine}`].join('\n'));
  }
  return { verdicts: { 'evidence in top 10': hits }, misses };
}

export const locomo: Suite = {
  name: 'locomo',
  credit: 'snap-research/LoCoMo (Maharana et al.); CC BY-NC 4.0',
  load: (file) => readJsonLines(file, line).map((data) => ({ label: data.id, run: (space) => run(space, data) })),
};
