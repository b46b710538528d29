import { z } from 'zod';
import type { Space } from './space.ts';
import { readJsonLines, type Score, type Suite } from './suite.ts';

const questions = z.array(z.object({ question: z.string(), answers: z.array(z.string()) }));
const line = z.object({
  size: z.string(),
  statements: z.array(z.string()),
  single_hop: questions,
  multi_hop: questions,
});

const ANSWER_WINDOW = 200;

/** A first line that cites several facts is a miss, since listing candidates is not answering. */
export function givesAnswer(firstLine: string, answers: string[]): boolean {
  const factsCited = firstLine.match(/\(#\d+\)/g)?.length ?? 0;
  const opening = firstLine.slice(0, ANSWER_WINDOW).toLowerCase();
  return factsCited <= 1 && answers.some((answer) => opening.includes(answer.toLowerCase()));
}

async function run(space: Space, { statements, single_hop, multi_hop }: z.infer<typeof line>): Promise<Score> {
  for (const statement of statements) await space.remember(statement);

  const score: Score = { verdicts: {}, misses: [] };
  for (const [measure, tool, asked] of [
    ['single-hop', 'recall', single_hop],
    ['multi-hop', 'recall_related', multi_hop],
  ] as const) {
    const verdicts: boolean[] = [];
    for (const { question, answers } of asked) {
      const { firstLine } = await space.ask(question, tool);
      const right = givesAnswer(firstLine, answers);
      verdicts.push(right);
      if (!right) score.misses.push(`${measure}: ${question}\n  wanted: ${answers.join(' | ')}\n  got: ${firstLine}`);
    }
    score.verdicts[measure] = verdicts;
  }
  return score;
}

export const factConsolidation: Suite = {
  name: 'fact-consolidation',
  credit: 'MemoryAgentBench (Hu, Wang, McAuley), via DSAIL-Memory/EvoMemBench; MIT',
  load: (file) => readJsonLines(file, line).map((data) => ({ label: data.size, run: (space) => run(space, data) })),
};
