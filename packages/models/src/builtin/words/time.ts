import { words } from '../text/lexicon.ts';

export const WEEKDAYS = words(`monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs
  fri mondays tuesdays wednesdays thursdays fridays saturdays sundays`);
export const MONTHS = words(`january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec`);
/** Days named from the day of speaking. */
export const DEICTIC = words('today tonight tomorrow yesterday');
export const PERIODS = words(`minute minutes hour hours day days week weeks weekend month months quarter year years
  morning afternoon evening night spring summer autumn fall winter sprint`);
export const SHIFTS = words('last next this');
export const COUNTS = words('a an one two three four five six seven eight nine ten eleven twelve few couple');
/** Words that may stand before a time, and what they make of it. */
export const TIME_LEADS: ReadonlyMap<string, 'from' | 'until' | 'at'> = new Map([
  ...[...words('since starting effective beginning as')].map((word) => [word, 'from'] as const),
  ...[...words('until through')].map((word) => [word, 'until'] as const),
  ...[...words('on in back earlier later of from the')].map((word) => [word, 'at'] as const),
]);
