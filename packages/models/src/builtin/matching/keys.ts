import { type Fact, GLOBAL_SCOPE, terms, toKey } from '@vayl/memory';
import { words } from '../text/lexicon.ts';
import { oncePerText } from '../text/memo.ts';
import { SYNONYMS } from '../words/kinds.ts';

export type Keys = ReadonlySet<string>;

const EMPTY = words('the of for my our current new');
const STANDS_FOR = new Map(
  SYNONYMS.split(',').flatMap((group) => {
    const stems = group
      .trim()
      .split(' ')
      .map((word) => terms(word).join(''));
    return stems.map((stem) => [stem, stems[0] ?? stem] as const);
  }),
);

/** The words of a text for comparing: stemmed, with synonyms made one and "10mg" the same as "10 mg". */
export const keysOf = oncePerText((text: string | null | undefined): Keys => {
  const spaced = (text ?? '').replace(/(?<=\d)(?=[a-z]{2})/gi, ' ');
  return new Set(terms(spaced).flatMap((term) => (EMPTY.has(term) ? [] : (STANDS_FOR.get(term) ?? term))));
});

/** The same for the name of a slot, where even a stop word tells "plan A" from "plan B". */
export const slotKeys = oncePerText((subject: string): Keys => {
  const parts = toKey(subject).split('_');
  return new Set(
    parts
      .filter((part) => part && !EMPTY.has(part))
      .flatMap((part) => (terms(part).length > 0 ? [...keysOf(part)] : part)),
  );
});

/** Each statement of a message is compared with the same facts, and a note may be very long. */
function oncePerFact(read: (fact: Fact) => Keys): (fact: Fact) => Keys {
  const known = new WeakMap<Fact, Keys>();
  return (fact) => known.getOrInsertComputed(fact, read);
}

export const valueKeys = oncePerFact((fact) => keysOf(fact.value));

/** All that a fact says. */
export const factKeys = oncePerFact((fact) => {
  const scope = fact.scope === GLOBAL_SCOPE ? '' : fact.scope;
  return keysOf(`${fact.kind === 'note' ? '' : fact.subject} ${scope} ${fact.value} ${fact.statement ?? ''}`);
});

/** Whether there are some keys, and the other has them all. */
export function within(some: Keys, all: Keys): boolean {
  return some.size > 0 && some.isSubsetOf(all);
}

export function same(a: Keys, b: Keys): boolean {
  return a.size === b.size && within(a, b);
}

export function shared(a: Keys, b: Keys): number {
  const [few, many] = a.size < b.size ? [a, b] : [b, a];
  let count = 0;
  for (const key of few) if (many.has(key)) count++;
  return count;
}

/** The items with the highest positive score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const top = Math.max(...scores);
  return top > 0 ? items.filter((_, i) => scores[i] === top) : [];
}
