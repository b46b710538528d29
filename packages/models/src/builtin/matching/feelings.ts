import type { Fact } from '@vayl/memory';
import type { Circumstances } from '../assertion.ts';
import { WORKS } from '../words/kinds.ts';
import { BLAME, PRAISE } from '../words/verbs.ts';
import { best, type Keys, keysOf, same, shared, within } from './keys.ts';
import { isDenial } from './notes.ts';
import { ownership } from './owner.ts';

const WORK_KEYS = keysOf([...WORKS].join(' '));
const LIKING = keysOf([...PRAISE, 'love enjoy fan admire'].join(' '));
const DISLIKING = keysOf([...BLAME, 'dislike hate'].join(' '));

/** The feeling that a fact records, by its subject. */
export function attitudeOf({ subject }: Pick<Fact, 'subject'>): 'likes' | 'dislikes' | 'prefers' | undefined {
  const found = /(?:^|_)(likes|dislikes|hobby|hobbies|interests|prefers|preferred|favorite)(?:_|$)/.exec(subject)?.[1];
  if (found === undefined || found === 'dislikes') return found;
  return found.startsWith('pref') || found === 'favorite' ? 'prefers' : 'likes';
}

/**
 * The facts that record this feeling about a thing. A liking may be named by a part of it ("Davis" for "Miles
 * Davis"), unless `strictly`: to hate cold coffee is not to stop liking coffee.
 */
export function feelingsAbout(
  who: Circumstances,
  attitude: string,
  thing: string,
  facts: Fact[],
  strictly = false,
): Fact[] {
  const negative = attitude === 'dislikes';
  const keys = essence(thing);
  const own = facts.filter((fact) => ownership(who, fact) === 2);
  const held = own.filter((fact) => attitudeOf(fact) && (attitudeOf(fact) === 'dislikes') === negative);
  const slots = best(held, (fact) => {
    const value = essence(fact.value);
    if (same(keys, value)) return 3;
    if (strictly || within(keys, WORK_KEYS)) return 0;
    const named = /\p{Lu}/u.test(fact.value);
    const inValue = within(keys, value) && (keys.size > 1 || value.size <= 3 || /\p{Lu}/u.test(thing));
    return inValue ? 2 : Number(within(value, keys) && (named || value.size > 1 || keys.size <= 2));
  });
  // One common word is too little to find a note by, unless nothing else has it.
  const specific = keys.size > 1 || /\p{Lu}/u.test(thing) || (!strictly && slots.length === 0);
  const telling = specific && !within(keys, WORK_KEYS);
  const notes = own.filter((fact) => telling && fact.kind === 'note' && within(keys, essence(fact.value)));
  return [...slots, ...notes.filter((note) => leaning(note) === (negative ? -1 : 1))];
}

/** Whether a note speaks well (1) or ill (-1) of its subject. */
function leaning(note: Fact): -1 | 0 | 1 {
  const keys = keysOf(note.value);
  if (/\bused to\b/.test(note.value)) return /\bused to (?:\w+ )?(?:dislike|hate|not)\b/.test(note.value) ? 1 : -1;
  if (shared(keys, DISLIKING) > 0 || /\btoo \w/.test(note.value)) return -1;
  if (shared(keys, LIKING) > 0 || /\bI (?:\w+ )?like/.test(note.value)) return isDenial(note) ? -1 : 1;
  return 0;
}

/** "Miles Davis's music" is Miles Davis, and "the 1970s" are "the 70s". */
function essence(thing: string): Keys {
  const keys = keysOf(thing.replace(/\b(?:19|20)(\d0s)\b/g, '$1'));
  return keys.difference(WORK_KEYS).size > 0 ? keys.difference(WORK_KEYS) : keys;
}
