import type { Claim } from './claim.ts';
import type { Fact } from './fact.ts';
import { linkKey, toKey, valueKey } from './names.ts';
import { inSlot } from './sameness.ts';
import { terms } from './terms.ts';

export interface Named {
  /** The current facts that the claim names as replaced or removed. */
  named: Fact[];
  /** Facts that it may or may not mean. They stay current. */
  unsure: Fact[];
  /** Whether the old value fits several facts, which are then the `unsure` ones. */
  ambiguous: boolean;
}

/** Finds what a claim names for retirement. Likeness is never enough: it takes an id or the old value. */
export function namedFacts(claim: Claim, current: Fact[], readFrom: string | null): Named {
  const open = current.filter((fact) => fact.kind !== 'event' || claim.op === 'remove');
  const hinted = open.filter((fact) => claim.mayReplace.includes(fact.id));
  if (claim.targets.length > 0) {
    const targets = open.filter((fact) => claim.targets.includes(fact.id));
    const said = readFrom === null ? null : new Set(terms(readFrom));
    const named = targets.filter((fact) => said === null || inSlot(fact, claim) || mentions(said, fact));
    return { named, unsure: [...hinted, ...targets.filter((fact) => !named.includes(fact))], ambiguous: false };
  }
  const fits = holdersOfOldValue(claim, open);
  return fits.length > 1
    ? { named: [], unsure: fits, ambiguous: true }
    : { named: fits, unsure: hinted, ambiguous: false };
}

function mentions(said: ReadonlySet<string>, fact: Fact): boolean {
  const subject = terms(fact.subject);
  return terms(fact.value).some((term) => said.has(term)) || (subject.length > 0 && subject.every((t) => said.has(t)));
}

function holdersOfOldValue(claim: Claim, current: Fact[]): Fact[] {
  const old = claim.replaces ?? (claim.op === 'remove' && claim.mayReplace.length === 0 ? claim.value : null);
  if (old === null) return [];
  const holdsOld = (fact: Fact): boolean => valueKey(fact.value) === valueKey(old);

  const slot = current.filter((fact) => inSlot(fact, claim));
  const exact = slot.filter(holdsOld);
  if (exact.length > 0) return exact;
  const words = toKey(old);
  const partly = slot.filter((fact) => words !== '' && `_${toKey(fact.value)}_`.includes(`_${words}_`));
  if (partly.length > 0 || claim.replaces === null) return partly;

  // A slot that has its own value is the one being changed, and the same old value elsewhere is another fact's.
  if (slot.some((fact) => !fact.list || valueKey(fact.value) === valueKey(claim.value))) return [];
  return current.filter((fact) => holdsOld(fact) && !aboutOthers(claim, fact));
}

function aboutOthers(claim: Claim, fact: Fact): boolean {
  return claim.entity !== null && fact.entity !== null && linkKey(claim.entity) !== linkKey(fact.entity);
}
