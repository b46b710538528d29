import type { Instant } from '../fact.ts';
import { terms } from '../terms.ts';
import { ASKS_TASKS, CALENDAR, FRAMING, GENERIC, RELATIVE_TIME, relatedTerms } from './words.ts';

/** One word of a question, with the terms that a fact may hold in its place. */
export interface Concept {
  word: string;
  term: string;
  related: string[];
  role: 'name' | 'content' | 'generic';
}

/** Something that a question names, such as "Mr Hale" or "1182". */
export interface Name {
  terms: string[];
  /** Written with a capital or a digit. Otherwise only its place in the sentence suggests a name. */
  marked: boolean;
  /** Placed as the one whose attribute is asked for: "Bob's", "does Bob", "of Bob". */
  owner: boolean;
}

export interface Period {
  from: Instant;
  to: Instant;
}

export interface Query {
  text: string;
  /** Every word that is not a stop word, in order and with repeats. */
  words: Concept[];
  /** The same, each term once. */
  concepts: Concept[];
  names: Name[];
  /** The time that the question speaks of. */
  period: Period | null;
}

const MOST_WORDS = 96;
const TOKEN = /[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?(?:\+\+|#)?|[.?!:,;]/gu;
const GREETING = /^(?:\W*(?:hi|hello|hey|ok|okay|well|sorry|thanks|thank you|good \w+|quick question)[,!.:])+/i;
const POSSESSIVE = /['’]s$/i;
const BEFORE_NAMED_OWNER = /\b(?:does|did|is|was|has|will|of)(?: the)?$/;
const BEFORE_ANY_OWNER = /\b(?:does|did)(?: my| our)?$/;

export function parseQuery(text: string, period: Period | null = null): Query {
  const tokens = text.replace(GREETING, '').match(TOKEN) ?? [];
  // Capitals mark names only where other words lack them.
  const cased = tokens.some((token) => /^\p{Ll}/u.test(token));
  const words: Concept[] = [];
  const names: Name[] = [];
  let open: Name | undefined;

  for (const [at, token] of tokens.entries()) {
    if (words.length >= MOST_WORDS) break;
    const found = terms(token).slice(0, MOST_WORDS);
    const before = tokens
      .slice(Math.max(0, at - 2), at)
      .join(' ')
      .toLowerCase();
    const possessive = POSSESSIVE.test(token);
    const opensSentence = at === 0 || /[.?!:]$/.test(before);
    const capital = cased && /^\p{Lu}.*\p{Ll}/u.test(token) && (possessive || !opensSentence);
    const dated = CALENDAR.test(token) || RELATIVE_TIME.test(token) || (period !== null && /^\d/.test(token));
    const marked = found.length > 0 && !dated && (capital || /\d/.test(token));
    const generic = found.every((term) => GENERIC.has(term) || FRAMING.has(term));

    if (marked) {
      open ??= { terms: [], marked, owner: capital && BEFORE_NAMED_OWNER.test(before) };
      if (open.terms.length === 0) names.push(open);
      open.terms.push(...found);
      open.owner ||= possessive;
    } else if (!generic && !dated && (possessive || BEFORE_ANY_OWNER.test(before))) {
      names.push({ terms: found, marked, owner: true });
    }
    if (!marked || possessive) open = undefined;
    const role = marked ? 'name' : generic ? 'generic' : 'content';
    const searched = marked ? found : found.filter((term) => !FRAMING.has(term));
    words.push(...searched.map((term) => concept(token.replace(POSSESSIVE, ''), term, role)));
  }
  if (ASKS_TASKS.test(text)) words.push(concept('todo', 'todo', 'content'));
  const concepts = words.filter((word, at) => words.findIndex(({ term }) => term === word.term) === at);
  return { text, words, concepts: concepts.slice(0, MOST_WORDS), names, period };
}

function concept(word: string, term: string, role: Concept['role']): Concept {
  // The stemmer leaves "ownership" and "owner" apart.
  const holder = /^(.{5,})ship$/.exec(term)?.slice(1) ?? [];
  return { word, term, related: [...relatedTerms(term), ...holder], role };
}

const RELATED_WORTH = 0.7;

/** How well some terms stand for a concept: wholly, through a related word, or not at all. */
export function strength({ term, related }: Concept, held: ReadonlySet<string>): number {
  return held.has(term) ? 1 : related.some((other) => held.has(other)) ? RELATED_WORTH : 0;
}

/** The terms that find a concept, each with its worth. */
export function spellings({ term, related, role }: Concept): [term: string, worth: number][] {
  const worth = role === 'generic' ? 0.3 : 1;
  return [[term, worth], ...related.map((other): [string, number] => [other, worth * RELATED_WORTH])];
}

export function soughtTerms({ concepts }: Query): string[] {
  return concepts.flatMap(({ term, related }) => [term, ...related]);
}

const LONGEST_SPAN = 8;
const MOST_SPANNED = 40;

/** Every run of words that could be an entity or a subject. */
export function spans(text: string): string[] {
  const words = text.split(/\s+/, MOST_SPANNED);
  const telling = words.map((word) => terms(word).length > 0);
  return words.flatMap((_, from) =>
    words
      .slice(from, from + LONGEST_SPAN)
      .flatMap((word, extra) =>
        telling[from + extra] || /\p{Lu}/u.test(word) ? words.slice(from, from + extra + 1).join(' ') : [],
      ),
  );
}
