import { type Fact, terms, toKey } from '@vayl/memory';

/** The words of a text, as support for what a model claims that it says. */
export interface Evidence {
  /** Whether the text holds every word of the phrase. */
  contains(phrase: string): boolean;
  /** How many of the phrase's terms the text holds. */
  shared(phrase: string): number;
  /** Whether the phrase draws on the text, and it or `context` holds most of the phrase's terms and every number. */
  supports(phrase: string, context?: string): boolean;
  /** Whether the text picks out a fact, by its subject or by enough of its value. */
  names(fact: Fact): boolean;
}

export function evidenceOf(text: string): Evidence {
  const said = new Set(figuresApart(text));
  const key = `_${toKey(text)}_`;
  const shared = (phrase: string): number => new Set(figuresApart(phrase).filter((term) => said.has(term))).size;

  function contains(phrase: string): boolean {
    const wanted = figuresApart(phrase);
    if (wanted.length > 0) return wanted.every((term) => said.has(term));
    // Stop words and symbols have no terms, yet "IT" and "👍" are values.
    return toKey(phrase) ? key.includes(`_${toKey(phrase)}_`) : phrase.trim() !== '' && text.includes(phrase.trim());
  }

  return {
    contains,
    shared,
    supports(phrase, context = '') {
      if (contains(phrase)) return true;
      const known = new Set(figuresApart(context));
      const wanted = figuresApart(phrase);
      const missing = wanted.filter((term) => !said.has(term) && !known.has(term));
      return shared(phrase) > 0 && missing.length * 3 <= wanted.length && !missing.some((term) => /\d/.test(term));
    },
    names: (fact) =>
      contains(fact.value) ||
      (fact.kind !== 'note' && contains(fact.subject)) ||
      shared(fact.value) * 2 > new Set(figuresApart(fact.value)).size,
  };
}

/** "25MB" and "25 MB" are the same words, as are "1,000" and "1000". */
function figuresApart(text: string): string[] {
  return terms(text.replace(/(?<=\d),(?=\d{3})/g, '').replace(/\d+/g, ' $& '));
}
