import { DAY, type Instant } from '@vayl/memory';
import { casual } from 'chrono-node/en';
import { isWord, type Token, textOf } from '../text/token.ts';
import { COUNTS, DEICTIC, MONTHS, PERIODS, SHIFTS, TIME_LEADS, WEEKDAYS } from '../words/time.ts';

/** A date in a clause, with the words that lead up to it. */
export interface TimePhrase {
  start: number;
  end: number;
  role: 'from' | 'until' | 'at';
  date: Token[];
}

const DAY_OF_MONTH = /^\d{1,2}(?:st|nd|rd|th)?$/;
const YEAR = /^(?:19|20)\d\d$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

export function timePhrases(tokens: readonly Token[]): TimePhrase[] {
  const found: TimePhrase[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const length = dateLength(tokens, at);
    if (length === 0) continue;
    let start = at;
    while (start > (found.at(-1)?.end ?? 0) && TIME_LEADS.has(tokens[start - 1]?.word ?? '')) start--;
    const roles = tokens.slice(start, at).map((token) => TIME_LEADS.get(token.word));
    const role = roles.find((lead) => lead !== 'at') ?? 'at';
    found.push({ start, end: at + length, role, date: tokens.slice(at, at + length) });
    at += length - 1;
  }
  return found;
}

function dateLength(tokens: readonly Token[], at: number): number {
  const [a = '', b = '', c = '', d = ''] = tokens.slice(at, at + 4).map((token) => token.word);
  const led = TIME_LEADS.has(tokens[at - 1]?.word ?? '') && !['of', 'the'].includes(tokens[at - 1]?.word ?? '');
  const counted = COUNTS.has(a) || /^\d+$/.test(a);
  if (DEICTIC.has(a)) return tokens[at]?.name ? 0 : PERIODS.has(b) ? 2 : 1;
  if (isWord(tokens[at], SHIFTS)) return PERIODS.has(b) || WEEKDAYS.has(b) || MONTHS.has(b) ? 2 : 0;
  if (counted && PERIODS.has(b) && c === 'ago') return 3;
  if (counted && COUNTS.has(b) && PERIODS.has(c) && d === 'ago') return 4;
  if (counted && PERIODS.has(b) && tokens[at - 1]?.word === 'in') return 2;
  if (DAY_OF_MONTH.test(a) && MONTHS.has(b)) return YEAR.test(c) ? 3 : 2;
  if (MONTHS.has(a) && DAY_OF_MONTH.test(b)) return YEAR.test(c) ? 3 : c === ',' && YEAR.test(d) ? 4 : 2;
  if (MONTHS.has(a) && YEAR.test(b)) return 2;
  const alone = MONTHS.has(a) || YEAR.test(a) || (WEEKDAYS.has(a) && !a.endsWith('days'));
  return ISO_DATE.test(a) || (alone && led) ? 1 : 0;
}

/** The start of the date named, in UTC. "Friday" or "March" alone is the nearest one in the given direction. */
export function instantOf(date: readonly Token[], now: Instant, direction: 'past' | 'future'): Instant | undefined {
  const text = textOf(date);
  if (YEAR.test(text)) return Date.UTC(Number(text), 0);
  const counted = date.length === 2 && PERIODS.has(date[1]?.word ?? '') && !SHIFTS.has(date[0]?.word ?? '');
  const reference = { instant: new Date(now), timezone: 0 };
  const phrase = counted && !DEICTIC.has(date[0]?.word ?? '') ? `in ${text}` : text;
  const start = casual.parse(phrase, reference, { forwardDate: direction === 'future' })[0]?.start;
  if (!start) return undefined;
  const day = new Date(Math.floor(start.date().getTime() / DAY) * DAY);
  if (direction === 'past' && day.getTime() > now && !start.isCertain('year') && date[0]?.word !== 'next') {
    if (start.isCertain('weekday')) day.setUTCDate(day.getUTCDate() - 7);
    else day.setUTCFullYear(day.getUTCFullYear() - 1);
  }
  return day.getTime();
}

/** When something said to hold "until" this date stops: a named day is included. */
export function endOf(date: readonly Token[], now: Instant, direction: 'past' | 'future'): Instant | undefined {
  const start = instantOf(date, now, direction);
  return start === undefined ? undefined : start + DAY;
}

/** "Tomorrow" will mean another day tomorrow, so a value that says it gets the date beside it. */
export function withDate(value: string, now: Instant): string {
  const relative =
    /\b(?:today|tonight|tomorrow|yesterday|(?:next|this) (?:mon|tues|wednes|thurs|fri|satur|sun)day)\b/i.exec(value);
  const start =
    relative?.index === 0 &&
    casual.parse(relative[0], { instant: new Date(now), timezone: 0 }, { forwardDate: true })[0]?.start;
  return start ? `${value} (${start.date().toISOString().slice(0, 10)})` : value;
}
