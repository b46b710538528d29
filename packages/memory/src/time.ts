import type { Instant } from './fact.ts';

/** Durations in milliseconds, the unit of an `Instant`. */
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A fact's times are mostly one and the same, and spelling one out is slow. */
let last = { instant: Number.NaN, text: '' };

export function iso(instant: Instant): string;
export function iso(instant: Instant | null): string | null;
export function iso(instant: Instant | null): string | null {
  if (instant === null) return null;
  if (instant !== last.instant) last = { instant, text: new Date(instant).toISOString() };
  return last.text;
}
