import { changesWaitingOn, keywordHits, linkedFacts, openSpace, type SpaceRef } from '@vayl/db';
import {
  type Fact,
  isCurrent,
  type Likeness,
  type Path,
  parseQuery,
  pathsFrom,
  pendingOn,
  type Query,
  rankPaths,
  relationOf,
  type Step,
  spans,
  spellings,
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
  const { linked, always, waiting } = await call.read(async (tx) => {
    const space = openSpace(tx, ref);
    const [hits, [always = []]] = await Promise.all([
      keywordHits(
        space,
        query.concepts.flatMap(spellings).map(([term]) => term),
        STARTING_FACTS,
      ),
      criticalFacts(call, [space]),
    ]);
    const reached = await linkedFacts(
      space,
      spans(text),
      hits.map(({ id }) => id),
    );
    const linked = reached.filter((fact) => isCurrent(fact, call.now) && fact.kind !== 'note');
    return { linked, always, waiting: await changesWaitingOn(space, [...linked, ...always]) };
  });

  const chains = pathsFrom(query, linked);
  const paths = rankPaths(query, chains, await likenessFor(embedder, query, chains));
  const [best] = paths;
  // With one step or none there is no link to follow, and a plain recall also reads notes.
  if (
    !best ||
    best.score <= 0 ||
    (chat ? chains.every((steps) => steps.length === 1) : best.steps.length === 1 && best.complete)
  ) {
    const recalled = await recallFacts(call, { text, space: ref, limit: FACTS_SHOWN });
    return { ...recalled, path: recalled.restsOn };
  }

  const { userId } = ref;
  const facts = factsOn(chat ? paths : [best])
    .slice(0, FACTS_FOR_MODEL)
    .map((item) => ranked({ ...item, userId }));
  const critical = always.map((fact) => ranked({ fact, score: 0, userId }));
  const shown = shownFacts({ facts, critical });
  const found = { facts, critical, pending: pendingOn(shown, waiting, call.now) };
  if (chat) {
    const answered = await modelAnswer(call, chat, text, shown);
    return { ...found, ...answered, path: inLinkOrder(answered.restsOn, paths) };
  }
  const path = best.steps.map(({ fact }) => fact);
  return { ...found, path, ...(best.complete ? { ...stated(path.slice(-1)), restsOn: path } : stated([])) };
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
  if (chains.length === 0) return () => 0;
  const words = query.concepts
    .filter(({ role }) => role === 'content')
    .map(({ word }) => word)
    .slice(0, MOST_COMPARED);
  const relations = [...new Set(chains.flat().map(({ fact }) => relationOf(fact)))].slice(0, MOST_COMPARED);
  const texts = [...new Set([...words, ...relations])];
  const meanings = await meaningsOf(embedder, texts);
  const byText = new Map(texts.map((text, at) => [text, meanings[at]]));
  return (word, relation) => similarityOf(byText.get(word), byText.get(relation));
}
