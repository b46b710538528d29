import { type Fact, offersRival, type Proposal, sortOf, soundsLikeNews, subjectKey, valueKey } from '@vayl/memory';
import type { Reading, RelatedFact } from '../reader.ts';
import type { Assertion, State } from './assertion.ts';
import { isAboutSame, isReplaceable, isSibling, JUST_NOW } from './matching/doubts.ts';
import { factKeys, keysOf, shared } from './matching/keys.ts';
import { isChange } from './matching/notes.ts';
import { isOtherNumber } from './matching/owner.ts';
import { OFFICES } from './matching/rivals.ts';
import { propose } from './propose.ts';
import { fit, kindOf } from './text/sorts.ts';
import { ACQUAINTANCES, JOBS, KIN } from './words/kinds.ts';

/** The cosine similarity from which a change that names no fact may be about one. */
const NEAR = 0.42;
/** The same for a fact that was stated just before, and when the change also corrects it or offers a rival value. */
const NEAR_IF_RECENT = 0.35;
const NEAR_WITH_RIVAL = 0.2;
/** The same when it gives a figure to a slot of its own, in none of the fact's words. */
const SYNONYMOUS = 0.55;
const NEVER = Infinity;

/** Whether a sentence tells of a change, and the keywords found nothing that this part of it could change. */
export function isAdrift(assertion: Assertion, [proposal]: Proposal[], facts: Fact[]): boolean {
  if (!proposal || proposal.stance || assertion.also || 'opposite' in assertion) return false;
  if (!isChange(assertion) && !isAmidChange(assertion)) return false;
  const subject = subjectKey(proposal.subject, proposal.entity);
  const replaces = (fact: Fact): boolean => fact.subject === subject && !fact.list && (proposal.op ?? 'set') === 'set';
  const known = facts.some((fact) => valueKey(fact.value) === valueKey(proposal.value) || replaces(fact));
  return !known && !proposal.targets?.length && !proposal.mayReplace?.length;
}

/** The wording of a change is often in another clause than the new value. */
function isAmidChange(assertion: Assertion): boolean {
  if (assertion.act === 'state' && assertion.holds === 'many') return false;
  const offers = sortOf(assertion.act === 'state' ? assertion.value : assertion.statement.slice(1)) !== undefined;
  return assertion.corrects === true || (offers && soundsLikeNews(assertion.sentence ?? ''));
}

/** Tries again with the nearest facts. If the words still name none, the very nearest is only put in doubt. */
export function byMeaning(
  assertion: Assertion,
  facts: Fact[],
  near: RelatedFact[],
  { slots, observedAt }: Reading,
): Proposal[] {
  const all = [...facts, ...near.filter(({ id }) => !facts.some((fact) => fact.id === id))];
  const proposals = propose(assertion, all, slots, observedAt);
  if (!isAdrift(assertion, proposals, all)) return proposals;

  const value = proposals[0]?.value ?? '';
  const nearest = near.find((fact) => (fact.similarity ?? 0) >= leastSimilarity(assertion, value, fact, observedAt));
  return nearest ? proposals.map((proposal) => ({ ...proposal, mayReplace: [nearest.id] })) : proposals;
}

/** How alike a fact must be to be put in doubt. The more else points to it, the less that is. */
function leastSimilarity(assertion: Assertion, value: string, fact: Fact, now: number): number {
  if (!isReplaceable(fact) || isOtherNumber(assertion, fact)) return NEVER;
  if (assertion.act === 'state' && isOtherSlot(assertion, fact)) return NEVER;
  // Two texts about one person are alike whatever has ended.
  if (assertion.act === 'end' && assertion.entity && shared(keysOf(assertion.phrase), factKeys(fact)) === 0)
    return NEVER;
  const corrects = assertion.corrects === true && assertion.act !== 'state';
  const rival = corrects || offersRival(value, fact);
  if (!isAboutSame(assertion, keysOf(assertion.statement), fact))
    return rival && !isSomeone(assertion.entity) && !isSomeone(fact.entity) ? NEAR : NEVER;
  if (!rival && !isChange(assertion)) return NEVER;
  const slot =
    assertion.act === 'state' && assertion.holds === 'one' && assertion.attribute !== null && /\d/.test(value);
  if (slot && !assertion.corrects && fact.kind === 'state' && shared(keysOf(assertion.statement), factKeys(fact)) === 0)
    return SYNONYMOUS;
  if (Math.abs(now - fact.observedAt) > JUST_NOW) return NEAR;
  // Something new that has a name is too common to count for much.
  const mentioned = shared(keysOf(assertion.sentence), keysOf(fact.subject)) > 0;
  const pointed =
    mentioned || assertion.corrects || ('renewed' in assertion && assertion.renewed) || /\d/.test(fact.value);
  return rival && pointed ? NEAR_WITH_RIVAL : NEAR_IF_RECENT;
}

/** Whether a statement has a value of another sort, or names a slot of its own that is clearly not the fact's. */
function isOtherSlot({ entity, attribute, holds, value }: Assertion<State>, fact: Fact): boolean {
  if (fact.kind === 'note') return false;
  if (fit(fact.value, value) === 0) return true;
  const office = shared(keysOf(fact.subject), OFFICES) > 0;
  if (attribute === null) return office && kindOf(value) !== undefined;
  return (holds === 'one' || isSomeone(entity)) && isSibling(keysOf(`${entity ?? ''} ${attribute}`), fact);
}

/** A thing may go by several descriptions, but a name or a person is not taken for another. */
function isSomeone(entity: string | null): boolean {
  return (
    /[\p{Lu}\d]/u.test(entity ?? '') ||
    (entity ?? '').split(' ').some((word) => [KIN, ACQUAINTANCES, JOBS].some((people) => people.has(word)))
  );
}
