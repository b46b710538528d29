import type { Fact } from '../fact.ts';
import { linkKey, toKey } from '../names.ts';
import { terms } from '../terms.ts';
import type { Query } from './query.ts';

export const MOST_HOPS = 4;
const MOST_CHAINS = 2000;
const LONGEST_IMPLIED = 3;
const PART_OF = /^[\p{Ll} ]+? of (.+)/u;

/** A fact read from its entity to its value or, `backward`, from its value to its entity. Ends are link keys. */
export interface Step {
  fact: Fact;
  /** Empty for the user. */
  from: string;
  to: string;
  /** The subject without its entity, in words. */
  relation: string;
  backward: boolean;
}

/**
 * What else a fact may be about. A caller may give `alice_manager` and no entity, so any first words of the subject
 * may be one. And a fact about "the office of Acme" is about Acme.
 */
export function impliedEntities({ subject, entity, kind }: Fact): string[] {
  if (entity !== null) return PART_OF.exec(entity)?.slice(1) ?? [];
  const words = kind === 'note' ? [] : subject.split('_');
  return words.slice(1, LONGEST_IMPLIED + 1).map((_, at) => words.slice(0, at + 1).join('_'));
}

function stepsOver(fact: Fact): Step[] {
  const forward = (entity: string): Step => {
    const relation = `_${fact.subject}_`
      .replace(`_${toKey(entity)}_`, '_')
      .replaceAll('_', ' ')
      .trim();
    return {
      fact,
      from: linkKey(entity),
      to: linkKey(fact.value),
      relation: relation || toKey(entity),
      backward: false,
    };
  };
  if (fact.entity === null) return ['', ...impliedEntities(fact)].map(forward);
  const step = forward(fact.entity);
  return [step, { ...step, from: step.to, to: step.from, backward: true }, ...impliedEntities(fact).map(forward)];
}

/** Every chain of facts that starts from something that the question names, or from the user. Shortest first. */
export function chainsFrom(query: Query, facts: Fact[]): Step[][] {
  const leaving = Map.groupBy(facts.flatMap(stepsOver), (step) => step.from);
  const chains = ['', ...namedIn(query, [...leaving.keys()])]
    .flatMap((name) => leaving.get(name) ?? [])
    .map((step) => [step]);

  for (const chain of chains) {
    const end = chain.at(-1)?.to;
    if (!end || chain.length === MOST_HOPS || chains.length > MOST_CHAINS) continue;
    for (const step of leaving.get(end) ?? []) {
      if (!chain.some(({ fact }) => fact.id === step.fact.id)) chains.push([...chain, step]);
    }
  }
  return chains;
}

function namedIn({ text, names }: Query, keys: string[]): string[] {
  const holds = (whole: string, part: string): boolean => `_${whole}_`.includes(`_${part}_`);
  const asked = toKey(text);
  const named = keys.filter((key) => holds(asked, key) && terms(key).length > 0);
  // A question about New York Times does not start from New York, but one about Acme may mean Acme Corp.
  if (named.length > 0) return named.filter((key) => !named.some((other) => other !== key && holds(other, key)));
  return keys.filter((key) => names.some((name) => name.marked && holds(terms(key).join('_'), name.terms.join('_'))));
}
