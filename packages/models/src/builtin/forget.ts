import { type Fact, NOTE_SUBJECT, type Proposal, removalOf } from '@vayl/memory';
import type { Reading } from '../reader.ts';
import type { Assertion } from './assertion.ts';
import { comparable } from './matching/comparable.ts';
import { endedFacts } from './matching/ended.ts';
import { best, factKeys, type Keys, keysOf, same, shared, valueKeys, within } from './matching/keys.ts';
import { completedTasks } from './matching/tasks.ts';
import { WRAPPERS } from './words/kinds.ts';

const ASKING = keysOf(
  `forget remove delete drop erase please said told know anymore longer no not use ${[...WRAPPERS].join(' ')}`,
);
const MOST_CANDIDATES = 5;
/** Below this cosine similarity a fact is not worth offering as what was meant. */
const NEAR = 0.5;

/** Finds what a sentence or a noun phrase asks to forget. An unclear match offers candidates and removes nothing. */
export async function forget(assertions: Assertion[], { text, find }: Reading): Promise<Proposal[]> {
  const facts = await find({ keywords: text });
  const keys = keysOf(text).difference(ASKING);
  const named = namedBy(keys, facts);
  if (named.length === 1 || (named.length > 1 && /\b(?:everything|all)\b/i.test(text))) return named.map(removalOf);

  const compared = comparable(facts, assertions.length);
  const stated = assertions.map((assertion) => statedIn(assertion, compared)).filter((found) => found.length > 0);
  const listed = text
    .split(/, | and /, MOST_CANDIDATES * 4)
    .map((item) => namedBy(keysOf(item).difference(ASKING), facts));
  const clear = [stated, listed].find((each) => each.length > 0 && each.every((found) => found.length === 1));
  if (clear) return [...new Set(clear.flat())].map(removalOf);

  const overlap = (fact: Fact): number => shared(keys, factKeys(fact));
  const partly = best(facts, (fact) => (overlap(fact) * 2 >= keys.size ? overlap(fact) : 0));
  const candidates =
    [stated.flat(), named, partly].find((some) => some.length > 0) ??
    (await find({ meaning: text })).filter((fact) => (fact.similarity ?? 0) >= NEAR);
  const mayReplace = candidates.slice(0, MOST_CANDIDATES).map(({ id }) => id);
  return [{ subject: NOTE_SUBJECT, kind: 'note', op: 'remove', value: text, mayReplace }];
}

/** The facts that have all these words, and of those the ones whose subject or value is just these words. */
function namedBy(keys: Keys, facts: Fact[]): Fact[] {
  const exactly = (fact: Fact): boolean => same(keys, keysOf(fact.subject)) || same(keys, valueKeys(fact));
  return best(facts, (fact) => (within(keys, factKeys(fact)) ? 1 + Number(exactly(fact)) : 0));
}

/** Under `forget`, to state a fact or its opposite is to name it. */
function statedIn(assertion: Assertion, facts: Fact[]): Fact[] {
  if (assertion.act === 'end') return endedFacts(assertion, facts);
  if (assertion.act === 'done') return completedTasks(assertion, facts);
  if (assertion.act === 'note') return [];
  const { value, old, attribute, fallback, opposite } = assertion;
  const ended = (relation: string | undefined): Fact[] =>
    endedFacts({ ...assertion, act: 'end', phrase: old ?? value, valueOnly: true, attribute: relation }, facts);
  return [...ended(attribute ?? fallback), ...(opposite ? ended(opposite) : [])];
}
