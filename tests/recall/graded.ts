import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { metric } from '../cloud/metric.ts';
import type { RestClient } from '../support/rest.ts';
import type { Script } from '../support/scripted-model.ts';
import { type Given, tell, values } from './ask.ts';

/** "near N" is at a cosine of N thousandths from "probe", in a direction of its own. */
function gradedVector(text: string): number[] {
  const noise = (seed: string): number[] =>
    Array.from(createHash('shake256', { outputLength: 16 }).update(seed).digest()).flatMap((byte) =>
      Array.from({ length: 8 }, (_, bit) => ((byte >> bit) & 1) * 2 - 1),
    );
  const cosine = text === 'probe' ? 1 : Number(/near (\d+)/.exec(text)?.[1] ?? 0) / 1000;
  const probe = noise('probe');
  // Opposite signs in each pair of dimensions keep the two parts at right angles.
  return noise(text)
    .slice(0, 60)
    .flatMap((own, at) => {
      const [along, across] = [cosine * (probe[at] ?? 0), Math.sqrt(1 - cosine ** 2) * own];
      return [along + across, along - across];
    });
}

export const byGrade: Script = ({ texts }) => ({ vectors: texts.map(gradedVector) });
export const graded = (name: string, grades: number[]): Given[] =>
  grades.map((grade, i) => [`${name}x${i}`, `near ${grade}`]);
export const descending = (from: number): number[] => Array.from({ length: 12 }, (_, i) => from - i * 5);
export const bestTen = (from: number): string[] =>
  descending(from)
    .slice(0, 10)
    .map((grade) => `near ${grade}`);

export async function crowd(client: RestClient, batches: number): Promise<void> {
  for (let batch = 0; batch < batches; batch++) await tell(client, graded(`b${batch}`, Array(200).fill(700)));
}

/** The value nearest to "probe" that a recall returns. */
export async function nearest(client: RestClient): Promise<string | undefined> {
  return (await values(client, 'probe')).sort().at(-1);
}

/** Asks until the server has copied the space's codes. */
export async function untilCopied(url: string, client: RestClient): Promise<void> {
  const askThenLook = () => nearest(client).then(() => metric(url, 'vayl_code_copy_bytes'));
  await expect.poll(askThenLook).toBeGreaterThan(0);
}
