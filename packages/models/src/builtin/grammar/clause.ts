import { isWord, type Token, trimPunctuation } from '../text/token.ts';
import { AUXILIARIES, COPULAS, MODALS, NEGATIONS } from '../words/function-words.ts';
import { CATENATIVES } from '../words/verbs.ts';
import { formOf, mainVerb } from './main-verb.ts';
import { withoutMarkers } from './markers.ts';

/** What the adverbs, auxiliaries and introductions of a clause say about it. */
export type Mark =
  | 'change'
  | 'correction'
  | 'ceased'
  | 'also'
  | 'still'
  | 'hedge'
  | 'formerly'
  | 'done'
  | 'sarcasm'
  | 'supposing'
  | 'begun'
  | 'needed'
  | 'planned'
  | 'wished'
  | 'negated'
  | 'able';

export interface Clause {
  /** Its own words, as written. */
  tokens: Token[];
  /** Phrases set off before it, such as "On mobile," or "Acme:". */
  fronted: Token[][];
  /** Whether a colon or a dash follows them, which makes them a label. */
  labelled: boolean;
  subject: Token[];
  /** The main verb and all that follows it. A passive or an adjective keeps its "be". */
  predicate: Token[];
  tense: 'present' | 'past' | 'perfect';
  /** The form of the verb group: "is moving", "was moved", or a bare "move" that gives an order. */
  voice: 'active' | 'progressive' | 'passive' | 'imperative';
  marks: Set<Mark>;
}

const MODAL_MARKS: Record<string, Mark> = {
  will: 'planned',
  shall: 'planned',
  must: 'needed',
  should: 'needed',
  can: 'able',
};

/** Parses the words of one clause. With no verb, they are all subject. */
export function parseClause(tokens: Token[], marks: Set<Mark>, fronted: Token[][] = [], labelled = false): Clause {
  const core = spellOutIs(trimPunctuation(withoutMarkers(tokens, marks)));
  const at = mainVerb(core);
  const clause: Clause = {
    tokens,
    fronted,
    labelled,
    marks,
    subject: core,
    predicate: [],
    tense: 'present',
    voice: 'active',
  };
  if (at < 0) return clause;
  clause.subject = trimPunctuation(core.slice(0, at));
  readVerbGroup(clause, core.slice(at));
  return clause;
}

/** In "standup's at ten" the 's is a verb. */
export function spellOutIs(tokens: Token[]): Token[] {
  return tokens.map((token, i) => {
    const next = tokens[i + 1];
    const verbal = next && (['ADP', 'DET'].includes(next.tag) || isWord(next, 'not') || isWord(next, 'been'));
    const moved = next?.verb && formOf(next) !== 'base' && tokens[i + 2]?.tag === 'ADP' && formOf(next) !== 's';
    const alone = !tokens.some((other) => isWord(other, AUXILIARIES));
    return token.tag === 'POSS' && alone && (verbal || moved)
      ? { ...token, word: 'is', verb: 'be', tag: 'AUX' }
      : token;
  });
}

function readVerbGroup(clause: Clause, group: Token[]): void {
  const { marks } = clause;
  const finite = group.find((token) => !isWord(token, NEGATIONS));
  if (finite?.verb && !isWord(finite, MODALS)) {
    const form = formOf(finite);
    if (form === 'past') clause.tense = 'past';
    if (form === 'ing') clause.voice = 'progressive';
    if (form === 'base' && clause.subject.length === 0 && finite.verb !== 'be') clause.voice = 'imperative';
  }
  let rest = group;
  for (let skip = helperLength(clause, rest); skip > 0; skip = helperLength(clause, rest)) rest = rest.slice(skip);
  // "is not a fan": the negation follows a copula that stays.
  if (isWord(rest[1], NEGATIONS)) {
    marks.add('negated');
    readVerbGroup(clause, rest.toSpliced(1, 1));
    return;
  }
  const [verb, next] = rest;
  if (isWord(verb, COPULAS) && next?.verb && formOf(next) === 'past') clause.voice = 'passive';
  clause.predicate = rest;
}

/** How many tokens at the front only qualify a later verb. What they say is recorded in the clause. */
function helperLength(clause: Clause, tokens: Token[]): number {
  const [first, second, third] = tokens;
  if (!first) return 0;
  const mark = (found: Mark, length: number): number => {
    clause.marks.add(found);
    return length;
  };
  const chained = CATENATIVES.at(tokens);
  if (chained && takesVerb(tokens, chained.length) && (chained.meaning !== 'formerly' || first.word === 'used')) {
    if (chained.meaning === 'begun' || chained.meaning === 'needed') clause.tense = 'present';
    if (chained.meaning === 'ceased') clause.marks.add('negated');
    if (clause.voice === 'progressive' || chained.meaning === 'needed') clause.voice = 'active';
    return chained.meaning === 'plain' ? chained.length : mark(chained.meaning, chained.length);
  }
  if (isWord(first, NEGATIONS)) return mark('negated', 1);
  if (isWord(first, MODALS)) {
    if (isWord(second, 'rather') || isWord(second, 'prefer')) return 0;
    return mark(MODAL_MARKS[first.word] ?? (isWord(second, 'not') && first.word === 'could' ? 'able' : 'supposing'), 1);
  }
  const next = isWord(second, NEGATIONS) ? third : second;
  const form = next?.verb && next.tag !== 'ADP' ? formOf(next) : undefined;
  if (first.verb === 'do' && (isWord(second, NEGATIONS) || (form === 'base' && clause.subject.length > 0))) return 1;
  if (first.verb === 'have' && (form === 'past' || (form && next?.tag === 'VERB' && form === 'base'))) {
    clause.tense = 'perfect';
    return 1;
  }
  if (
    isWord(first, COPULAS) &&
    form === 'ing' &&
    next?.tag !== 'NOUN' &&
    next?.tag !== 'ADJ' &&
    next !== tokens.at(-1)
  ) {
    clause.voice = 'progressive';
    return 1;
  }
  // "got moved" is "was moved".
  return first.verb === 'get' && form === 'past' && !isWord(next, 'rid') && !isWord(next, 'tired') ? 1 : 0;
}

function takesVerb(tokens: Token[], at: number): boolean {
  const next = tokens[isWord(tokens[at], NEGATIONS) ? at + 1 : at];
  if (!next) return false;
  const infinitive = isWord(tokens[at - 1], 'to');
  if (infinitive && !next.verb) return !next.name && next.tag === 'NOUN' && tokens[0]?.verb === 'need';
  if (!next.verb) return false;
  const switching = ['switch', 'go', 'be'].includes(tokens[0]?.verb ?? '') && tokens[0]?.word !== 'going';
  const bare = infinitive && formOf(next) === 'base' && (!switching || tokens[0]?.verb === 'be');
  return bare || (formOf(next) === 'ing' && (at + 1 < tokens.length || !switching));
}
