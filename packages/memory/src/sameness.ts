import type { Claim } from './claim.ts';
import type { Fact } from './fact.ts';
import { valueKey } from './names.ts';
import { DAY } from './time.ts';

/** Whether a fact has a claim's subject, or a name that the subject went by before it was declared. */
export function ofSubject(fact: Fact, claim: Claim): boolean {
  return fact.subject === claim.subject || claim.aliases.includes(fact.subject);
}

export function inSlot(fact: Fact, claim: Claim): boolean {
  return fact.scope === claim.scope && ofSubject(fact, claim);
}

/** Whether a claim says what a fact already says. The same event on another day is another event. */
export function sameFact(fact: Fact, claim: Claim): boolean {
  if (!inSlot(fact, claim) || fact.kind !== claim.kind) return false;
  if (claim.kind === 'event' && Math.floor(fact.validFrom / DAY) !== Math.floor(claim.validFrom / DAY)) return false;
  const exact = claim.correction || claim.declared?.verbatim;
  return exact ? fact.value === claim.value : valueKey(fact.value) === valueKey(claim.value);
}

/** Whether a claim is the fact with more said after it, as "Postgres 16" is to "Postgres". */
export function addsDetail(claim: Claim, fact: Fact): boolean {
  if (claim.correction || claim.dated || claim.kind !== 'state' || fact.kind !== 'state' || !inSlot(fact, claim))
    return false;
  const [before, after] = [valueKey(fact.value), valueKey(claim.value)];
  return after.startsWith(before) && /^,? /.test(after.slice(before.length)) && /\p{L}/u.test(before);
}
