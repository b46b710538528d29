import type { Fact } from '@vayl/memory';

/** Ten statements against the longest note, or 500 against a fact of 2,000 characters. */
const MOST_WORK = 1_000_000;

/** The facts that this many statements are compared with. A long text against a long fact would take minutes. */
export function comparable<Found extends Fact>(facts: Found[], statements: number): Found[] {
  return facts.filter(({ value }) => value.length * statements <= MOST_WORK);
}
