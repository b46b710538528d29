import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import type { Space } from './space.ts';

/** For each measure, one verdict per question or message that it covers. */
export type Verdicts = Record<string, boolean[]>;

export type Score = { verdicts: Verdicts; misses: string[] };

/** One line of a file, which gets a space of its own. Lines with the same label share a row of the table. */
export type Line = { label: string; run(space: Space): Promise<Score> };

export type Suite = { name: string; credit: string; load(file: string): Line[] };

export function readJsonLines<T>(file: string, schema: z.ZodType<T>): T[] {
  return readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => schema.parse(JSON.parse(line)));
}
