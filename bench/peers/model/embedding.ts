import { createHash } from 'node:crypto';
import { sampleFact } from '../../load/sample-facts.ts';
import { DIMENSIONS } from '../contender.ts';

const ATTRIBUTES = new Set(Array.from({ length: 100 }, (_, n) => sampleFact(n).attribute));

/** The sample's names end in x. As with a real model, they and the attribute count for more than the wording. */
function weightOf(word: string): number {
  return word.endsWith('x') ? 1 : ATTRIBUTES.has(word) ? 0.6 : 0.1;
}

/**
 * A dense unit vector: the sum of a pseudo-random direction for each word. With one dimension a word, thousands of
 * names would share each dimension, and no search by vector could tell them apart.
 */
export function embed(text: string): Float32Array {
  const vector = new Float32Array(DIMENSIONS);
  for (const word of new Set(text.toLowerCase().match(/[a-z0-9]+/g) ?? [''])) {
    const weight = weightOf(word);
    const bytes = createHash('shake128', { outputLength: DIMENSIONS }).update(word).digest();
    for (let i = 0; i < DIMENSIONS; i++) vector[i] = (vector[i] ?? 0) + weight * ((bytes[i] ?? 0) - 127.5);
  }
  const length = Math.hypot(...vector);
  return vector.map((part) => part / length);
}
