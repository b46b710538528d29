import type { Fact } from '@vayl/memory';
import { type Assertion, type Done, type End, TODO, USES } from '../assertion.ts';
import { FEELING_SUBJECTS } from '../frames/preference.ts';
import { WRAPPERS } from '../words/kinds.ts';
import { BLAME, PRAISE } from '../words/verbs.ts';
import { best, factKeys, type Keys, keysOf, same, shared, slotKeys, within, without } from './keys.ts';
import { inScope, ownership } from './owner.ts';
import { kindOf } from './sorts.ts';

const WRAPPING = keysOf([...WRAPPERS].join(' '));
const DENIAL = /\b(?:not|never|no longer|no more|stopped|dropped|quit|cancell?ed|discontinued|dont|doesnt)\b|n['’]t\b/i;
/** Words by which one speaks of a maker's work or of a genre, which leave the liking the same. */
const WORKS = keysOf(
  'music song album book novel story writing movie film acting work style performance idea stuff reading watching listening visiting',
);
const OPINIONS = {
  likes: keysOf([...PRAISE, 'like love enjoy'].join(' ')),
  dislikes: keysOf([...BLAME, 'dislike hate'].join(' ')),
};
const WHEN = keysOf('today tonight tomorrow later soon week weekend month next out up some time');

/** Whether a fact is a note that says that something is not so. */
export function isDenial(fact: Fact): boolean {
  return fact.kind === 'note' && DENIAL.test(fact.value);
}

/** The current facts that a clause says no longer hold. */
export function endedFacts(end: Assertion<End>, facts: Fact[]): Fact[] {
  const open = facts.filter((fact) => fact.kind !== 'event' && inScope(end, fact));
  const { attribute } = end;
  if (attribute && FEELING_SUBJECTS.includes(attribute)) {
    const own = open.filter((fact) => ownership(end, fact) === 2);
    const exact = own.filter((fact) => likedAs(fact, attribute, end.phrase, true));
    return exact.length > 0 ? exact : own.filter((fact) => likedAs(fact, attribute, end.phrase));
  }
  const whole = keysOf(end.phrase);
  const phrase = without(whole, WRAPPING).size > 0 ? without(whole, WRAPPING) : whole;
  const qualifier = keysOf(end.qualifier);
  const relation = keysOf(attribute === USES || attribute === kindOf(end.phrase) ? '' : attribute);
  return best(open, (fact) => {
    const about = factKeys(fact);
    const owner =
      ownership(end, fact) ||
      (end.person === 'i' && !end.entity && !end.valueOnly && within(phrase, keysOf(fact.entity)) ? 1 : 0);
    if (owner === 0 || isDenial(fact) || (fact.subject.endsWith('likes') && !relation.size)) return 0;
    if (fact.subject === TODO) return taskScore(whole, fact) >= 0.75 ? 0.5 : 0;
    const value = keysOf(fact.value);
    const subject = slotKeys(fact.subject);
    const byValue =
      (within(phrase, about) && shared(phrase, value) > 0) ||
      (attribute !== undefined && fact.kind === 'state' && within(value, whole));
    const bySubject =
      !end.valueOnly &&
      fact.kind === 'state' &&
      (within(subject, whole) || same(phrase, keysOf(fact.entity)) || (within(phrase, subject) && phrase.size > 1));
    if (!byValue && !bySubject) return 0;
    if (
      relation.size > 0 &&
      shared(relation, about) === 0 &&
      fact.subject !== USES &&
      fact.subject !== kindOf(fact.value)
    )
      return 0;
    const specific = fact.subject !== USES && fact.subject !== kindOf(fact.value);
    if (
      qualifier.size > 0 &&
      shared(qualifier, about) === 0 &&
      specific &&
      kindOf(end.phrase) &&
      kindOf(end.phrase) !== 'medication'
    )
      return 0;
    // A note that only mentions the thing in passing stays.
    if (fact.kind === 'note') return phrase.size * 3 >= value.size ? 1 : 0;
    return owner + 1 + 3 * shared(qualifier, about);
  });
}

/** Whether a fact is a liking (or a dislike) of this thing. Loosely, "Miles Davis's music" is "Miles Davis". */
export function likedAs(fact: Fact, attitude: string, thing: string, exactly = false): boolean {
  const wanted = attitude === 'dislikes' ? 'dislikes' : 'likes';
  const keys = essence(thing);
  if (fact.kind === 'note')
    return (
      !exactly &&
      within(keys, factKeys(fact)) &&
      shared(OPINIONS[wanted], factKeys(fact)) > 0 &&
      isDenial(fact) === (wanted === 'dislikes' && shared(OPINIONS.dislikes, factKeys(fact)) === 0)
    );
  const held = /(?:^|_)dislikes$/.test(fact.subject)
    ? 'dislikes'
    : /(?:^|_)(?:likes|prefers|preferred|favorite)(?:_|$)/.test(fact.subject)
      ? 'likes'
      : null;
  if (held !== wanted) return false;
  const value = essence(fact.value);
  return exactly ? same(keys, value) : within(keys, value) || within(value, keys);
}

function essence(thing: string): Keys {
  const keys = keysOf(thing.replace(/\b(?:19|20)(\d0s)\b/g, '$1'));
  return without(keys, WORKS).size > 0 ? without(keys, WORKS) : keys;
}

/** The tasks that a deed completes. */
export function completedTasks(done: Assertion<Done>, facts: Fact[]): Fact[] {
  const said = keysOf(`${done.verb ?? ''} ${done.phrase}`);
  const tasks = facts.filter(
    (fact) => fact.subject.endsWith(TODO) && (done.entity === null) === (fact.entity === null),
  );
  return best(tasks, (fact) => {
    // "I saw the dentist" does not complete "call the dentist".
    if (done.verb && shared(keysOf(done.verb), keysOf(fact.value)) === 0) return 0;
    const score = taskScore(said, fact);
    return score > 0.5 ? score : 0;
  });
}

/** How well some words cover a task, or are covered by it. */
function taskScore(words: Keys, task: Fact): number {
  const [said, wanted] = [without(words, WHEN), without(keysOf(task.value), WHEN)];
  const common = shared(said, wanted);
  const smaller = Math.min(said.size, wanted.size);
  if (common === 0 || (common < smaller && common < 3)) return 0;
  return (common / smaller) * 0.75 + (common / Math.max(said.size, wanted.size)) * 0.25;
}
