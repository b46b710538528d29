import { terms } from '../terms.ts';
import type { Step } from './chains.ts';
import { type Query, strength } from './query.ts';
import { ASKS_AT_END } from './words.ts';

export interface Path {
  steps: Step[];
  score: number;
  /** False when it stops short: what the question asks for in the end is not on it. */
  complete: boolean;
}

/** How alike a word of the question and a relation's name are in meaning, from 0 to 1. */
export type Likeness = (word: string, relation: string) => number;

const STEP_COST = 0.35;
const BACKWARD_COST = 0.35;
/** For a step that no word of the question speaks of. */
const UNSAID_COST = 0.15;
/** For each word of the name that a path starts from. */
const NAME_WORTH = 0.5;
/** For ending on what is asked for: the city of "Which city…", the verb of "Where does…". */
const FOCUS_WORTH = 0.5;
/** Any two words are this alike. */
const UNLIKE = 0.2;
const ACCOUNTED_FOR = 0.3;
/** What a match is worth where the question's own word is 1: a generic word, and the best that meaning can do. */
const GENERIC_WORTH = 0.4;
const ALIKE_WORTH = 0.9;
/** The likeness from which two words count as synonyms. */
const SYNONYMS = 0.75;

/** Best first. A path gains by each word of the question that its relations account for, and pays for each step. */
export function rankPaths(query: Query, chains: Step[][], likeness: Likeness): Path[] {
  const matches = new Map([...new Set(chains.flat())].map((step) => [step, matchRelation(query, step, likeness)]));
  // Two paths may share their newest link, so every link counts.
  const newness = ({ steps }: Path): number => steps.reduce((sum, { fact }) => sum + fact.id, 0) / steps.length;
  return chains
    .map((steps) => scorePath(query, steps, matches))
    .sort((a, b) => b.score - a.score || newness(b) - newness(a));
}

/** For each word of the question, how well a relation accounts for it. */
type Match = number[];

/** A question names a link by a noun where a fact has a verb: the "leadership" or "leader" of whoever "leads". */
const rootOf = (term: string): string => term.replace(/(?<=.{4})(?:er|or)?(?:ship)?$/, '');

function matchRelation(query: Query, { fact, from, to, relation }: Step, likeness: Likeness): Match {
  const ends = new Set(terms(`${from} ${to}`));
  const held = new Set([...terms(relation), ...terms(fact.statement ?? '').filter((term) => !ends.has(term))]);
  return query.words.map((concept) => {
    if (concept.role === 'generic') return strength(concept, held) * GENERIC_WORTH;
    const alike = (likeness(concept.word, relation) - UNLIKE) / (SYNONYMS - UNLIKE);
    const derived = [...held].some((term) => term !== concept.term && rootOf(term) === rootOf(concept.term));
    return Math.max(strength(concept, held), derived ? ALIKE_WORTH : 0, Math.min(alike, 1) * ALIKE_WORTH);
  });
}

function scorePath({ words, text }: Query, steps: Step[], byStep: ReadonlyMap<Step, Match>): Path {
  const matches = steps.map((step) => byStep.get(step) ?? []);
  const start = new Set(terms(steps[0]?.from ?? ''));
  const open = words.flatMap(({ term, role }, word) => (start.has(term) ? [] : { term, role, word }));
  const pairs = matches
    .flatMap((match, step) => open.map(({ term, word }) => ({ step, word, term, worth: match[word] ?? 0 })))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth);

  // Each step first takes the one word that it fits best. Further words count for less, and none counts twice.
  const taken: typeof pairs = [];
  let score = (words.length - open.length) * NAME_WORTH;
  for (const first of [true, false]) {
    for (const pair of pairs) {
      const clashes = ({ step, word, term }: typeof pair): boolean =>
        word === pair.word || (step === pair.step && (first || term === pair.term));
      if (taken.some(clashes)) continue;
      taken.push(pair);
      score += pair.worth * (first ? 1 : pair.worth === 1 ? 0.6 : 0.3);
    }
  }
  for (const [at, { backward }] of steps.entries()) {
    score -= STEP_COST + (backward ? BACKWARD_COST : 0) + (taken.some(({ step }) => step === at) ? 0 : UNSAID_COST);
  }

  const asked = open.filter(({ role }) => role === 'content').map(({ word }) => word);
  const atEnd = ASKS_AT_END.test(text);
  if (!steps.at(-1)?.backward) score += (matches.at(-1)?.[asked.at(atEnd ? -1 : 0) ?? -1] ?? 0) * FOCUS_WORTH;
  // The attribute asked for opens the question or closes it. Only an everyday word is surely one.
  const missing = (word = -1): boolean =>
    Boolean(words[word]?.related.length) && matches.every((match) => (match[word] ?? 0) < ACCOUNTED_FOR);
  const [opening, closing] = [missing(asked[0]), missing(asked.at(-1))];
  const short = steps.length === 1 ? opening || closing : closing && (opening || atEnd);
  return { steps, score, complete: !short };
}
