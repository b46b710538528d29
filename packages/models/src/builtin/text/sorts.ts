import { KIND_OF, KNOWN_THINGS } from '@vayl/memory';
import { CONDITIONS, DEVICES, DRUG_ENDINGS, DRUGS, JOBS } from '../words/kinds.ts';
import { DEICTIC, MONTHS, WEEKDAYS } from '../words/time.ts';
import { oncePerText } from './memo.ts';

/** How values look. A number with a unit that is not listed is a plain `number`. */
const SHAPES = Object.entries({
  email: /\S@\S+\.\w/,
  url: /:\/\/|^[\w-]+(?:\.[\w-]+)*\.(?!js$)[a-z]{2,}(?:[:/]\S*)?$/,
  phone: /^\+?\(?\d{1,4}\)?[ .-]?\d{3,4}[ .-]\d{3,4}(?:[ .-]?\d{2,4})?$|^\d{3}-\d{4}$|^0\d{4} ?\d{6}$/,
  address: /^\d+\w? (?:\S+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|way|boulevard|blvd|court|place|square)\b/,
  region: /^[a-z]{2,6}-(?:north|south|east|west|central)+-?\d$/,
  money: /[$€£]\s?\d|\d\s?k?\s?(?:dollars|euros?|pounds|usd|eur|gbp|bucks)\b|\dk\b/,
  percent: /\d\s?(?:%|percent)/,
  time: /\d:\d\d\b|\d\s?[ap]\.?m\b|\b(?:noon|midnight|o'clock)\b/,
  day: /\d{4}-\d\d-\d\d|\b\d\d?\/\d\d?\b|\bq[1-4]\b|\d(?:st|nd|rd|th)$|\b(?:next|this) (?:week|month|year|quarter)|\bend of /,
  duration:
    /(?:\d\s?|\b(?:one|two|three|four|five|six|ten) )(?:ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|years?)\b/,
  frequency: /\b(?:hourly|daily|nightly|weekly|biweekly|fortnightly|monthly|quarterly|yearly|annually|every|twice)\b/,
  dose: /\d\s?(?:mg|mcg|ml|units?|iu|puffs?)\b/,
  size: /\d\s?[kmgt]i?b\b/,
  weight: /\d\s?(?:kg|kilos?|lbs?)\b/,
});
const NUMERIC = ['number', 'money', 'percent', 'time', 'duration', 'dose', 'size', 'weight'];
const NUMBER = /(?:^|[\s#])v?\d|^(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b/;
const LONGEST = 300;

function wordsOf(value: string): string[] {
  return value
    .slice(0, LONGEST)
    .toLowerCase()
    .split(/[\s,]+/);
}

/** Well-known things of the same kind as this one. */
export function alternativesTo(value: string): string[] {
  return KNOWN_THINGS.get(kindOf(value) ?? '') ?? [];
}

/** The kind of a well-known thing, with or without a version or a model after it. */
export const kindOf = oncePerText((value: string): string | undefined => {
  const parts = wordsOf(value);
  const versioned = /^v?\d/.test(parts.at(-1) ?? '') ? KIND_OF.get(parts.slice(0, -1).join(' ')) : undefined;
  const kind =
    KIND_OF.get(parts.join(' ')) ??
    (versioned === 'status' ? undefined : versioned) ??
    (/^\d$/.test(parts[0] ?? '') ? KIND_OF.get(parts.slice(1).join(' ')) : undefined);
  if (kind) return kind;
  if (parts.some(isDrug)) return 'medication';
  if (parts.some((word) => CONDITIONS.has(word))) return 'condition';
  if (JOBS.has(parts.at(-1) ?? '')) return 'role';
  if (parts.length === 2 && parts[1] === 'billing') return 'billing_cycle';
  if (parts.length === 2 && ['plan', 'tier'].includes(parts[1] ?? '')) return 'plan';
  return parts.map((word) => KIND_OF.get(word)).find((found) => DEVICES.has(found ?? ''));
});

/** The word that says which thing a value is, whatever its dose or version: "metformin", "Node". */
export function headOf(value: string): string {
  const parts = wordsOf(value);
  return parts.find(isDrug) ?? parts[0] ?? '';
}

function isDrug(word: string): boolean {
  return DRUGS.has(word) || DRUG_ENDINGS.some((ending) => word.length > ending.length + 2 && word.endsWith(ending));
}

/** What a value measures or marks: a time, a day, money and so on. Empty for a name or a phrase. */
export const shapesOf = oncePerText((value: string): readonly string[] => {
  const parts = wordsOf(value);
  const text = parts.join(' ');
  const shapes = SHAPES.filter(([, pattern]) => pattern.test(text)).map(([shape]) => shape);
  const month = (word: string): boolean => MONTHS.has(word) && (parts.length === 1 || /\d|early|mid|late/.test(text));
  const deictic = DEICTIC.has(parts[0] ?? '') || (shapes.includes('time') && parts.some((word) => DEICTIC.has(word)));
  if (deictic || parts.some((word) => WEEKDAYS.has(word) || month(word))) shapes.push('day');
  return shapes.length === 0 && NUMBER.test(text) ? ['number'] : shapes;
});

/** Every sort of value that a sentence mentions. */
export const sortsIn = oncePerText((text: string): ReadonlySet<string> => {
  const parts = wordsOf(text).map((word) => word.replace(/[.!;:]$/, ''));
  const kinds = parts.flatMap((word, i) => KIND_OF.get(word) ?? KIND_OF.get(`${word} ${parts[i + 1]}`) ?? []);
  const shapes = parts.flatMap((_, i) => shapesOf(parts.slice(i, i + 4).join(' ')));
  // "On", "up" and "free" are values only when they stand alone.
  return new Set([...shapes, ...kinds.filter((kind) => parts.length === 1 || !['status', 'plan'].includes(kind))]);
});

/** The words of a value around its numbers: "floor 9" and "floor 2" have the same. */
export const unitOf = oncePerText((value: string): string => {
  const parts = wordsOf(value);
  const others = parts.filter((word) => !/\d/.test(word) && !NUMBER.test(word));
  return others.length < parts.length ? others.join(' ') : '';
});

/** Whether one value could take another's place: 2 if they are clearly of one sort, 1 if they may be, 0 if not. */
export function fit(a: string, b: string): 0 | 1 | 2 {
  const [kindA, kindB] = [kindOf(a), kindOf(b)];
  if (kindA && kindB) return kindA === kindB ? 2 : 0;
  const [ofA, ofB] = [shapesOf(a), shapesOf(b)];
  if (ofA.some((shape) => shape !== 'number' && ofB.includes(shape))) return 2;
  if (unitOf(a) !== '' && unitOf(a) === unitOf(b)) return 2;
  if (ofA.length === 0 && ofB.length === 0)
    return wordsOf(a).length > 1 && wordsOf(a).at(-1) === wordsOf(b).at(-1) ? 2 : 1;
  if ([...ofA, ...ofB].sort().join() === 'day,duration') return 1;
  const numeric = (shapes: readonly string[]): boolean => shapes.some((shape) => NUMERIC.includes(shape));
  if ((ofA.includes('number') && numeric(ofB)) || (ofB.includes('number') && numeric(ofA))) return 1;
  const loose = (shapes: readonly string[], value: string): boolean =>
    shapes.length === 0 || (shapes[0] === 'number' && unitOf(value) !== '');
  return loose(ofA, a) && loose(ofB, b) ? 1 : 0;
}

/** A space seldom holds two values of these shapes, where it holds many times and prices. */
export function isPersonal(shape: string): boolean {
  return ['email', 'phone', 'address', 'weight'].includes(shape);
}
