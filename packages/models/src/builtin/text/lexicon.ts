import type { Token } from './token.ts';

/** A set from words separated by white space. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export interface Match<Meaning> {
  meaning: Meaning;
  length: number;
}

export interface Lexicon<Meaning> {
  /** The longest phrase that starts at this token. A verb matches in any inflection. */
  at(tokens: readonly Token[], index?: number): Match<Meaning> | undefined;
  /** Whether any phrase starts with this word. */
  opens(word: string): boolean;
}

/** A lexicon from pairs of a meaning and its phrases, which commas separate. */
export function lexicon<Meaning>(entries: Iterable<readonly [Meaning, string]>): Lexicon<Meaning> {
  const byFirst = new Map<string, { meaning: Meaning; parts: string[] }[]>();
  for (const [meaning, phrases] of entries) {
    for (const phrase of phrases.split(',')) {
      const parts = phrase.trim().split(/\s+/);
      const [first = ''] = parts;
      byFirst.getOrInsert(first, []).push({ meaning, parts });
    }
  }
  return {
    opens: (word) => byFirst.has(word),
    at(tokens, index = 0) {
      const first = tokens[index];
      if (!first) return undefined;
      let best: Match<Meaning> | undefined;
      for (const key of first.verb && first.verb !== first.word ? [first.word, first.verb] : [first.word]) {
        for (const { meaning, parts } of byFirst.get(key) ?? []) {
          const longer = parts.length > (best?.length ?? 0);
          if (longer && parts.every((part, i) => spells(tokens[index + i], part))) {
            best = { meaning, length: parts.length };
          }
        }
      }
      return best;
    },
  };
}

/** A lexicon whose meanings are the keys of the table. */
export function keyed<Key extends string>(table: Record<Key, string>): Lexicon<Key> {
  return lexicon(Object.entries(table) as [Key, string][]);
}

function spells(token: Token | undefined, part: string): boolean {
  return token !== undefined && !token.name && (token.word === part || token.verb === part);
}
