import { changesWaitingOn, keywordHits, linkedFacts, type OpenSpace, openSpace, type SpaceRef } from '@vayl/db';
import {
  chainsFrom,
  type Fact,
  isCurrent,
  type Likeness,
  type Path,
  parseQuery,
  pendingOn,
  type Query,
  rankPaths,
  type Step,
  soughtTerms,
  spans,
} from '@vayl/memory';
import type { Embedder } from '@vayl/models';
import type { Call } from '../pipeline/call.ts';
import { modelAnswer, stated } from './answer.ts';
import { criticalFacts } from './critical.ts';
import { meaningsOf, similarityOf } from './meaning.ts';
import { type Recalled, ranked, recallFacts, shownFacts } from './recall.ts';

const STARTING_FACTS = 8;
const FACTS_SHOWN = 10;
const FACTS_FOR_MODEL = 40;
const MOST_COMPARED = 40;

export interface Traced extends Recalled {
  /** The facts that lead from the question to the answer, in order. */
  path: Fact[];
}

/** Answers by following links between facts. Where none lead anywhere, it answers as a plain recall does. */
export async function recallRelated(call: Call, ref: SpaceRef, text: string): Promise<Traced> {
  const { embedder, chat } = call.services;
  const query = parseQuery(text);
  const { linked, always, waiting } = await call.read((tx) => walk(call, openSpace(tx, ref), query));
  const chains = chainsFrom(
    query,
    linked.filter(({ kind }) => kind !== 'note'),
  );
  // Ranking embeds every relation, and a model has no use for paths of one step.
  const worthRanking = chains.some((steps) => steps.length > (chat ? 1 : 0));
  const paths = worthRanking ? rankPaths(query, chains, await likenessFor(embedder, query, chains)) : [];
  const [best] = paths;
  const linksMatter = chat || best?.steps.length !== 1 || !best.complete;
  if (!best || best.score <= 0 || !linksMatter) {
    const recalled = await recallFacts(call, { text, space: ref, limit: FACTS_SHOWN });
    return { ...recalled, path: recalled.restsOn };
  }

  const { userId } = ref;
  const notes = chat ? linked.flatMap((fact) => (fact.kind === 'note' ? { fact, score: 0 } : [])) : [];
  const onPaths = factsOn(chat ? paths : [best]).slice(0, FACTS_FOR_MODEL);
  const facts = [...onPaths, ...notes].map((item) => ranked({ ...item, userId }));
  const critical = always.map((fact) => ranked({ fact, score: 0, userId }));
  const shown = shownFacts({ facts, critical });
  const found = { facts, critical, pending: pendingOn(shown, waiting, call.now) };
  if (chat) {
    const answered = await modelAnswer(call, chat, query, shown);
    return { ...found, ...answered, path: inLinkOrder(answered.restsOn, paths) };
  }
  const path = best.steps.map(({ fact }) => fact);
  return {
    ...found,
    path,
    ...(best.complete ? { ...stated(query, path.slice(-1)), restsOn: path } : stated(query, [])),
  };
}

async function walk(call: Call, space: OpenSpace, query: Query) {
  const [hits, [always = []]] = await Promise.all([
    keywordHits(space, soughtTerms(query), STARTING_FACTS),
    criticalFacts(call, [space]),
  ]);
  const starting = hits.map(({ id }) => id);
  const linked = (await linkedFacts(space, spans(query.text), starting)).filter((fact) => isCurrent(fact, call.now));
  return { linked, always, waiting: await changesWaitingOn(space, [...linked, ...always]) };
}

/** The facts that a model cited, in the order of the path that holds most of them. */
function inLinkOrder(cited: Fact[], paths: Path[]): Fact[] {
  const placeOn = ({ steps }: Path, { id }: Fact): number => steps.findIndex(({ fact }) => fact.id === id);
  const held = (path: Path): number => cited.filter((fact) => placeOn(path, fact) >= 0).length;
  const closest = paths.reduce((best, path) => (held(path) > held(best) ? path : best));
  return cited.toSorted((a, b) => placeOn(closest, a) - placeOn(closest, b));
}

function factsOn(paths: Path[]): { fact: Fact; score: number }[] {
  const scores = new Map<Fact, number>();
  for (const { steps, score } of paths)
    for (const { fact } of steps.toReversed()) if (!scores.has(fact)) scores.set(fact, score);
  return Array.from(scores, ([fact, score]) => ({ fact, score }));
}

async function likenessFor(embedder: Embedder | null, query: Query, chains: Step[][]): Promise<Likeness> {
  const words = query.concepts
    .filter(({ role }) => role === 'content')
    .map(({ word }) => word)
    .slice(0, MOST_COMPARED);
  const relations = [...new Set(chains.flat().map(({ relation }) => relation))].slice(0, MOST_COMPARED);
  const texts = [...new Set([...words, ...relations])];
  const meanings = await meaningsOf(embedder, texts);
  const byText = new Map(texts.map((text, at) => [text, meanings[at]]));
  return (word, relation) => similarityOf(byText.get(word), byText.get(relation));
}
