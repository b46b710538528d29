import { type Fact, NOTE_SUBJECT, type Proposal } from '@vayl/memory';
import type { Reading } from '../reader.ts';
import type { Assertion } from './assertion.ts';
import { endedFacts } from './matching/ended.ts';
import { best, factKeys, keysOf, same, shared, within, without } from './matching/keys.ts';
import { completedTasks } from './matching/tasks.ts';
import { WRAPPERS } from './words/kinds.ts';

const ASKING = keysOf(
  `forget remove delete drop erase please said told know everything anymore longer no not use ${[...WRAPPERS].join(' ')}`,
);
const MOST_CANDIDATES = 5;
/** Below this cosine similarity a fact is not worth offering as what was meant. */
const NEAR = 0.5;

/** Finds what a sentence or a noun phrase asks to forget. An unclear match offers candidates and removes nothing. */
export async function forget(assertions: Assertion[], { text, find }: Reading): Promise<Proposal[]> {
  const facts = await find({ keywords: text });
  const keys = without(keysOf(text), ASKING).size > 0 ? without(keysOf(text), ASKING) : keysOf(text);
  const covering = best(facts, (fact) => {
    if (!within(keys, factKeys(fact))) return 0;
    return same(keys, keysOf(fact.subject)) || same(keys, keysOf(fact.value)) ? 2 : 1;
  });
  const everything = /\b(?:everything|all)\b/i.test(text);
  const stated = assertions.flatMap((assertion) => statedIn(assertion, facts));
  const found = covering.length === 1 || (covering.length > 1 && everything) ? covering : stated;
  const clear = found === covering || found.length <= assertions.length;
  if (found.length > 0 && clear) return [...new Set(found)].map(removalOf);

  const partly = best(facts, (fact) =>
    shared(keys, factKeys(fact)) * 2 >= keys.size ? shared(keys, factKeys(fact)) : 0,
  );
  let candidates = [found, covering, partly].find((some) => some.length > 0) ?? [];
  if (candidates.length === 0)
    candidates = (await find({ meaning: text })).filter((fact) => (fact.similarity ?? 0) >= NEAR);
  const mayReplace = candidates.slice(0, MOST_CANDIDATES).map(({ id }) => id);
  return [
    { subject: NOTE_SUBJECT, kind: 'note', op: 'remove', value: text, ...(mayReplace.length > 0 && { mayReplace }) },
  ];
}

function statedIn(assertion: Assertion, facts: Fact[]): Fact[] {
  if (assertion.act === 'end') return endedFacts(assertion, facts);
  if (assertion.act === 'done') return completedTasks(assertion, facts);
  if (assertion.act === 'note') return [];
  const attribute = assertion.attribute ?? assertion.fallback;
  return endedFacts({ ...assertion, act: 'end', phrase: assertion.value, valueOnly: true, attribute }, facts);
}

export function removalOf({ id, subject, value, scope, kind, entity }: Fact): Proposal {
  return { op: 'remove', subject, value, scope, kind, targets: [id], ...(entity && { entity }) };
}
