import type { Fact } from '../fact.ts';
import { linkKey, toKey } from '../names.ts';
import { terms } from '../terms.ts';
import { type Query, strength } from './query.ts';
import { ASKS_AT_END } from './words.ts';

export const MOST_HOPS = 4;

/** A fact read from its entity to its value or, `backward`, from its value to its entity. */
export interface Step {
  fact: Fact;
  backward: boolean;
}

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
const MOST_PATHS = 2000;

/** A fact's subject without its entity, in words. */
export function relationOf({ subject, entity }: Fact): string {
  const relation = entity === null ? subject : `_${subject}_`.replace(`_${toKey(entity)}_`, '_');
  return relation.replaceAll('_', ' ').trim() || subject.replaceAll('_', ' ');
}

const origin = ({ fact, backward }: Step): string | null => (backward ? fact.value : fact.entity);
const destination = ({ fact, backward }: Step): string => (backward ? (fact.entity ?? '') : fact.value);

/** Every chain of facts that starts from something that the question names, or from a fact about the user. */
export function pathsFrom(query: Query, facts: Fact[]): Step[][] {
  const leaving = new Map<string, Step[]>();
  const paths: Step[][] = [];
  for (const fact of facts) {
    if (fact.entity === null) paths.push([{ fact, backward: false }]);
    for (const backward of fact.entity === null ? [] : [false, true]) {
      const from = linkKey(origin({ fact, backward }) ?? '');
      leaving.set(from, [...(leaving.get(from) ?? []), { fact, backward }]);
    }
  }
  const asked = `_${toKey(query.text)}_`;
  const named = [...leaving.keys()].filter((name) => asked.includes(`_${name}_`) && terms(name).length > 0);
  // A question about New York Times does not start from New York.
  const starts = named.filter((name) => !named.some((other) => other !== name && `_${other}_`.includes(`_${name}_`)));
  paths.push(...starts.flatMap((name) => (leaving.get(name) ?? []).map((step) => [step])));

  for (const path of paths) {
    const last = path.at(-1);
    if (!last || path.length === MOST_HOPS || paths.length > MOST_PATHS) continue;
    for (const step of leaving.get(linkKey(destination(last))) ?? []) {
      if (!path.some(({ fact }) => fact.id === step.fact.id)) paths.push([...path, step]);
    }
  }
  return paths;
}

/** Best first. A path gains by each word of the question that its relations account for, and pays for each step. */
export function rankPaths(query: Query, paths: Step[][], likeness: Likeness): Path[] {
  const matches = new Map<Fact, Match>();
  const matchOf = (fact: Fact): Match => {
    const match = matches.get(fact) ?? matchRelation(query, fact, likeness);
    matches.set(fact, match);
    return match;
  };
  return paths
    .map((steps) =>
      scorePath(
        query,
        steps,
        steps.map(({ fact }) => matchOf(fact)),
      ),
    )
    .sort((a, b) => b.score - a.score || (b.steps.at(-1)?.fact.id ?? 0) - (a.steps.at(-1)?.fact.id ?? 0));
}

/** For each word of the question, how well a relation accounts for it. */
type Match = number[];

function matchRelation(query: Query, fact: Fact, likeness: Likeness): Match {
  const ends = new Set(terms(`${fact.entity ?? ''} ${fact.value}`));
  const relation = relationOf(fact);
  const held = new Set([...terms(relation), ...terms(fact.statement ?? '').filter((term) => !ends.has(term))]);
  return query.words.map((concept) => {
    if (concept.role === 'generic') return strength(concept, held) * 0.4;
    const alike = (likeness(concept.word, relation) - UNLIKE) / (1 - UNLIKE);
    return Math.max(strength(concept, held), Math.min(alike * 1.3, 0.9), 0);
  });
}

function scorePath({ words, text }: Query, steps: Step[], matches: Match[]): Path {
  const start = new Set(terms((steps[0] && origin(steps[0])) ?? ''));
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
