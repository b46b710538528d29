import { isWord, type Token, trimPunctuation } from '../text/token.ts';
import { COPULAS, MODALS, NEGATIONS } from '../words/function-words.ts';
import { CATENATIVES, PLAIN_PARTICIPLES } from '../words/verbs.ts';
import { formOf, mainVerb } from './main-verb.ts';
import { withoutMarkers } from './markers.ts';
import { withBe } from './omitted-be.ts';
import { reported } from './reported.ts';

/** What the adverbs, auxiliaries and introductions of a clause say about it. */
export type Mark =
  | 'able'
  | 'also'
  | 'attempted'
  | 'begun'
  /** With `formerly`: it held once, which does not say that it has stopped. */
  | 'bygone'
  | 'ceased'
  | 'change'
  | 'correction'
  | 'done'
  | 'formerly'
  | 'hedge'
  | 'needed'
  | 'negated'
  | 'planned'
  | 'possible'
  | 'sarcasm'
  | 'still'
  | 'supposing'
  | 'temporary';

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
  const core = withBe(reported(trimPunctuation(withoutMarkers(tokens, marks)), marks));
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

/** Whether a clause has any of these marks. */
export function has({ marks }: Pick<Clause, 'marks'>, ...wanted: Mark[]): boolean {
  return wanted.some((mark) => marks.has(mark));
}

/** Whether a clause tells of something that happened, and not of how things stand. */
export function isEvent({ tense, voice, predicate, marks }: Clause): boolean {
  if (marks.has('formerly') || marks.has('negated') || marks.has('begun') || predicate[0]?.verb === 'be') return false;
  return tense !== 'present' && (voice === 'active' || marks.has('done'));
}

function readVerbGroup(clause: Clause, group: Token[]): void {
  const finite = group.find((token) => !isWord(token, NEGATIONS));
  if (finite?.verb && !isWord(finite, MODALS)) {
    const form = formOf(finite);
    if (form === 'past') clause.tense = 'past';
    if (form === 'ing') clause.voice = 'progressive';
    if (form === 'base' && clause.subject.length === 0 && finite.verb !== 'be') clause.voice = 'imperative';
  }
  let rest = group;
  for (;;) {
    // In "is not a fan" the negation follows a verb that stays.
    if (isWord(rest[1], NEGATIONS) && rest[0]?.verb !== 'do' && !isWord(rest[0], MODALS)) {
      clause.marks.add('negated');
      rest = rest.toSpliced(1, 1);
    }
    const skip = catenative(clause, rest) || auxiliary(clause, rest);
    if (skip === 0) break;
    rest = rest.slice(skip);
  }
  const [verb, next] = rest;
  if (isWord(verb, COPULAS) && next?.verb && (formOf(next) === 'past' || isWord(next, 'put'))) clause.voice = 'passive';
  clause.predicate = rest;
}

/** The length of a phrase such as "used to" or "stopped" that only qualifies the next verb, whose sense it records. */
function catenative(clause: Clause, tokens: Token[]): number {
  const match = CATENATIVES.at(tokens);
  if (!match || !takesVerb(tokens, match.length)) return 0;
  const { meaning, length } = match;
  if (meaning === 'formerly' && tokens[0]?.word !== 'used') return 0;
  if (meaning === 'needed' && tokens[0]?.word === 'got') clause.tense = 'present';
  if (meaning === 'ceased') clause.marks.add('negated');
  if (meaning !== 'plain') clause.marks.add(meaning);
  if (meaning === 'done' && clause.tense === 'present' && tokens[0]?.verb === 'be') clause.tense = 'perfect';
  if (meaning !== 'plain' || clause.voice === 'imperative') clause.voice = 'active';
  return length;
}

function takesVerb(tokens: Token[], at: number): boolean {
  const [first] = tokens;
  const next = tokens[isWord(tokens[at], NEGATIONS) ? at + 1 : at];
  if (!first || !next || next.name) return false;
  if (next.verb && formOf(next) === 'ing') return at + 1 < tokens.length || !isWord(tokens[at - 1], 'to');
  // "Switched to go" names a thing, and "need to dedupe" a verb, whatever the dictionary says.
  if (!isWord(tokens[at - 1], 'to') || first.verb === 'switch' || isWord(tokens[at - 2], 'back')) return false;
  return first.verb === 'need'
    ? next.tag !== 'DET'
    : next.verb !== null && (formOf(next) === 'base' || next.word === 'be');
}

/** The same for "not", a modal, "do", "have" and the "be" of a progressive. */
function auxiliary(clause: Clause, [first, next, ...rest]: Token[]): number {
  if (!first || !next) return 0;
  const form = next.verb && next.tag !== 'ADP' ? formOf(next) : undefined;
  if (isWord(first, NEGATIONS)) clause.marks.add('negated');
  else if (isWord(first, MODALS)) {
    if (isWord(next, 'rather') || isWord(next, 'prefer')) return 0;
    clause.marks.add(MODAL_MARKS[first.word] ?? (first.word === 'could' && isWord(next, 'not') ? 'able' : 'possible'));
  } else if (first.verb === 'have' && (form === 'past' || isWord(next, PLAIN_PARTICIPLES))) {
    clause.tense = isWord(next, 'got') && isWord(rest[0], 'to') ? 'present' : 'perfect';
  } else if (
    isWord(first, COPULAS) &&
    form === 'ing' &&
    rest.length > 0 &&
    (next.tag === 'VERB' || rest[0]?.tag !== 'NOUN' || clause.subject.length === 1)
  ) {
    clause.voice = 'progressive';
  } else return Number(first.verb === 'do' && (isWord(next, NEGATIONS) || (form === 'base' && next.tag === 'VERB')));
  return 1;
}
