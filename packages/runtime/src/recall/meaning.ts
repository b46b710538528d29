import type { Meaning } from '@vayl/db';
import type { Embedder } from '@vayl/models';

/** A text's vector, with the scale on which to read its similarities. */
export interface Scaled extends Meaning {
  /** Turns a cosine into a similarity that is 0 for unrelated texts and 1 for equal ones. */
  scale(cosine: number): number;
}

/** Unrelated texts have a cosine near 0 under one model and near 0.75 under another. These few show which it is. */
const UNRELATED = [
  'Basalt forms when lava cools.',
  'Otters float on their backs.',
  'A sonnet has fourteen lines.',
  'The rook moves along a file.',
  'Neptune has faint rings.',
];
const unrelatedVectors = new Map<string, Float32Array[]>();

/** The vectors that can be had now, in one request. Never call it inside a transaction. */
export async function meaningsOf(embedder: Embedder | null, texts: string[]): Promise<(Scaled | null)[]> {
  if (!embedder || texts.length === 0) return [];
  const known = unrelatedVectors.get(embedder.model);
  const vectors = await embedder.embed(known ? texts : [...texts, ...UNRELATED]);
  const unrelated = known ?? vectors.slice(texts.length).filter((vector) => vector !== null);
  if (unrelated.length > 0) unrelatedVectors.set(embedder.model, unrelated);

  return vectors.slice(0, texts.length).map((vector) => {
    if (!vector) return null;
    const cosines = unrelated.map((other) => cosine(vector, other)).sort((a, b) => a - b);
    const floor = Math.max(cosines[cosines.length >> 1] ?? 0, 0);
    return { model: embedder.model, vector, scale: (value) => (floor > 0.99 ? 0 : (value - floor) / (1 - floor)) };
  });
}

export function similarityOf(a: Scaled | null | undefined, b: Scaled | null | undefined): number {
  return a && b ? a.scale(cosine(a.vector, b.vector)) : 0;
}

function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] ?? 0) * (b[i] ?? 0);
  return sum;
}
