import type { Fact } from '../fact.ts';
import { terms } from '../terms.ts';
import { type Query, strength } from './query.ts';

const SENTENCE_END = /(?<=[.!?]\s|[。！？\n])/;

/** When the question already names the value, what it asks for can only be in the rest of the statement. */
function withStatement({ concepts }: Query, fact: Fact): Fact {
  const value = terms(fact.value);
  const shown = new Set([...value, ...terms(fact.subject.replace(/\d/g, '')), ...concepts.map(({ term }) => term)]);
  const given = concepts.some(({ role, term }) => role === 'name' && value.includes(term));
  const unshown = terms(fact.statement?.match(/(?<=\s)[\p{Lu}\d]\S*/gu)?.join(' ') ?? '').some(
    (term) => !shown.has(term),
  );
  return given && unshown && fact.statement ? { ...fact, value: fact.statement } : fact;
}

/** A fact as an answer gives it. A value that is too long starts at the sentence that holds most of the question. */
export function fromBestPassage(query: Query, stored: Fact, longest: number): Fact {
  const fact = withStatement(query, stored);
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
