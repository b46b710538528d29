import type { Claim } from './claim.ts';
import type { Fact, Instant } from './fact.ts';
import { DAY } from './time.ts';

/**
 * "I moved last month" is news about a fact that we merely heard of yesterday; "I moved in 2015" is history.
 * This is where one turns into the other.
 */
const RECENT = 100 * DAY;

/** Whether a fact is newer than a claim, which therefore cannot retire it. */
export function outdates(fact: Fact, claim: Claim, named: boolean): boolean {
  if (fact.observedAt > claim.observedAt) return true;
  if (named || fact.validFrom <= claim.validFrom) return false;
  return fact.dated || claim.observedAt - claim.validFrom > RECENT;
}

/** The first instant after a claim's start at which one of these facts is known to have held. */
export function overtakenAt(claim: Claim, newer: Fact[]): Instant {
  return Math.min(...newer.map((fact) => (fact.validFrom > claim.validFrom ? fact.validFrom : fact.observedAt)));
}

/**
 * The facts that held at an instant, in the wording they had then. A late message shortens no stored interval,
 * so where two values of a single-valued slot overlap, the one that began last wins.
 */
export function heldAt(facts: Fact[], at: Instant): Fact[] {
  const covering = facts.filter(
    (fact) => fact.flag === null && fact.validFrom <= at && at < (fact.validTo ?? fact.expiresAt ?? Infinity),
  );
  const slotOf = (fact: Fact): string => (fact.list ? `#${fact.id}` : `${fact.subject} ${fact.scope}`);
  const latest = new Map(
    covering.toSorted((a, b) => a.validFrom - b.validFrom || a.id - b.id).map((fact) => [slotOf(fact), fact]),
  );
  return covering
    .filter((fact) => latest.get(slotOf(fact)) === fact)
    .map((fact) => {
      const wording = fact.earlier.find((earlier) => at < earlier.until);
      return wording ? { ...fact, value: wording.value, statement: wording.statement } : fact;
    });
}

/** Facts in the order in which they held, with each earlier wording as a superseded step of its own. */
export function timeline(facts: Fact[]): Fact[] {
  const place = new Map<number, Instant>();
  for (const fact of facts.toSorted((a, b) => a.id - b.id)) {
    const replaced = fact.replaces.map((id) => place.get(id) ?? -Infinity);
    place.set(fact.id, Math.max(fact.validFrom, ...replaced));
  }
  return facts
    .toSorted((a, b) => (place.get(a.id) ?? 0) - (place.get(b.id) ?? 0) || a.id - b.id)
    .flatMap((fact): Fact[] => [
      ...fact.earlier.map(({ value, statement, until }, index): Fact => {
        const validFrom = fact.earlier[index - 1]?.until ?? fact.validFrom;
        return { ...fact, value, statement, validFrom, validTo: until, status: 'SUPERSEDED', retiredAt: until };
      }),
      { ...fact, validFrom: fact.earlier.at(-1)?.until ?? fact.validFrom },
    ]);
}
