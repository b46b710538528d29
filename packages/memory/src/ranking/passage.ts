import type { Fact } from '../fact.ts';
import { terms } from '../terms.ts';
import { type Query, strength } from './query.ts';

const SENTENCE_END = /(?<=[.!?]\s|[。！？\n])/;

/** A fact whose value is too long to give whole, starting at the sentence that holds most of the question. */
export function fromBestPassage(query: Query, fact: Fact, longest: number): Fact {
  if (fact.value.length <= longest) return fact;
  const sentences = fact.value.split(SENTENCE_END);
  const asked = query.concepts.filter(({ role }) => role !== 'generic');
  const scores = sentences.map((sentence) => {
    const held = new Set(terms(sentence));
    return asked.reduce((sum, concept) => sum + strength(concept, held), 0);
  });
  const best = scores.indexOf(scores.reduce((a, b) => Math.max(a, b)));
  // One character over, so that it is still shown as cut.
  return { ...fact, value: `${best > 0 ? '… ' : ''}${sentences.slice(best).join('')}`.slice(0, longest + 1) };
}
