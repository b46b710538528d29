import type { Fact } from '@vayl/memory';
import type { Assertion } from '../assertion.ts';
import { isPersonal, kindOf, shapesOf, sortsIn } from '../text/sorts.ts';
import { best, factKeys, type Keys, keysOf, shared, valueKeys, within } from './keys.ts';
import { isOtherNumber, isOtherTitle, ownership } from './owner.ts';

/** Words of slot names that say nothing about the topic. */
const FACETS = keysOf('time date location status has uses name number');
const MOST_DOUBTS = 2;
/** "Make that Friday" can only mean something said this recently. */
export const JUST_NOW = 60 * 60_000;

/** Tasks, likings and allergies end only when a message says so. */
export function isReplaceable(fact: Fact): boolean {
  return fact.kind !== 'event' && !/(?:^|_)(?:todo|likes|dislikes|allerg[a-z]+)$/.test(fact.subject);
}

/** "Read timeout" and "write timeout" share much, and are clearly two slots. */
export function isSibling(subject: Keys, fact: Fact): boolean {
  const other = keysOf(fact.subject);
  return fact.kind === 'state' && shared(subject, other) > 0 && !within(subject.difference(FACETS), factKeys(fact));
}

/**
 * The facts that a message about a change may have outdated, when its grammar does not say: those whose topic it
 * mentions beside a value of the same sort, and those that share most of its words.
 */
export function doubtedBy(assertion: Assertion, facts: Fact[]): Fact[] {
  const said = keysOf(`${assertion.entity ?? ''} ${assertion.statement}`);
  const sorts = sortsIn(assertion.statement);
  const topic = keysOf(assertion.act === 'end' ? assertion.phrase : assertion.act === 'note' ? assertion.topic : '');
  const stark = assertion.act === 'note' && assertion.renewed;
  const found = best(facts, (fact) => {
    if (!isReplaceable(fact) || !isAboutSame(assertion, said, fact)) return 0;
    const about = factKeys(fact);
    const common = shared(said, about);
    const named = fact.kind === 'state' ? keysOf(fact.subject).difference(FACETS) : about;
    const alike = [...sortsIn(fact.value)].some((sort) => sorts.has(sort));
    const restated = fact.kind === 'state' && within(valueKeys(fact), said);
    const mentioned = shared(named.difference(keysOf(fact.entity)), said) > 0 || within(named, said);
    const distinctive =
      stark &&
      fact.kind === 'state' &&
      [kindOf(fact.value), ...shapesOf(fact.value).filter(isPersonal)].some((sort) => sort && sorts.has(sort));
    if (alike && (mentioned ? !restated : distinctive)) return 10 + common;
    if (restated && assertion.act !== 'state' && assertion.ceased) return 10 + common;
    const overlapping = common >= 2 && common * 2 >= Math.min(said.size, about.size);
    const spokenOf = within(topic, about) && (assertion.act === 'end' || fact.kind === 'note');
    return overlapping || spokenOf || (stark && within(named, said)) ? common : 0;
  });
  return found.length <= MOST_DOUBTS ? found : [];
}

/** What is said of Ana casts no doubt on what is known of the user, or of Bob. */
export function isAboutSame(assertion: Assertion, said: Keys, fact: Fact): boolean {
  if (isOtherNumber(assertion, fact)) return false;
  if (assertion.act === 'end' && assertion.entity) return ownership(assertion, fact) > 0;
  if (isOtherTitle(assertion, fact)) return false;
  if (fact.entity !== null)
    return shared(keysOf(fact.entity), said) > 0 || (assertion.entity === null && assertion.person !== 'i');
  const personal = /^(?:i|my)\b/i.test(fact.statement ?? fact.value);
  return !personal || ownership(assertion, fact) > 0;
}
