import { en } from 'chrono-node';
import { instant } from '../arguments/fields.ts';
import { invalid } from '../refusal.ts';

/** Which comes first in a date such as 01/02/2024. */
export type DateOrder = 'dmy' | 'mdy';

const iso = instant();
const YEAR_FIRST = /^(\d{4})(?:[/.-](\d\d?)[/.-](\d\d?)|(\d\d)(\d\d))(?!\d)/;
const YEAR_LAST = /^(\d\d?)[/.-] ?(\d\d?)[/.-] ?(\d{4})(?!\d)/;
const BARE_OFFSET = /(:\d\d(?:\.\d+)?) ?([+-]\d\d)(\d\d)?$/;
const UNIX_TIME = /^(?:(\d{9,10}(?:\.\d+)?)|\d{12,13})$/;

/** A date in any spelling that has one meaning, as ISO 8601. With no zone it is in UTC. */
export function toIsoDate(given: string, order: DateOrder | undefined): string {
  const text = given.trim().slice(0, 256).normalize('NFKC').replace(/\s+/g, ' ');
  const at =
    iso.safeParse(text.replace(BARE_OFFSET, (_, time, hours, minutes = '00') => `${time}${hours}:${minutes}`)).data ??
    unixTime(text) ??
    spelled(withIsoDay(text, order));
  if (at !== undefined) return new Date(at).toISOString();
  throw invalid(`'${text.slice(0, 64)}' is not a full date. Write it as 2024-02-01 or 2024-02-01T09:30:00Z.`);
}

function unixTime(text: string): number | undefined {
  const match = UNIX_TIME.exec(text);
  return match ? Math.round(Number(text) * (match[1] ? 1000 : 1)) : undefined;
}

function withIsoDay(text: string, order: DateOrder | undefined): string {
  const day = (...parts: string[]): string => parts.map((part) => part.padStart(2, '0')).join('-');
  return text
    .replace(YEAR_FIRST, (_, year, month, date, bareMonth, bareDate) => day(year, month ?? bareMonth, date ?? bareDate))
    .replace(YEAR_LAST, (whole, first, second, year) => {
      if (!order && Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second)) {
        throw invalid(`'${whole}' could have the day or the month first. Pass --date-order dmy or --date-order mdy.`);
      }
      const dayFirst = order ? order === 'dmy' : Number(first) > 12;
      return dayFirst ? day(year, second, first) : day(year, first, second);
    });
}

/** chrono also reads "May 5" and "1/2/24", by guessing, so the text must have its year in full and be read to its end. */
function spelled(text: string): number | undefined {
  if (text.length > 64 || !/(?<!\d)\d{4}(?!\d)/.test(text) || /^\d\d?[/.-]\d/.test(text)) return undefined;
  const [found] = en.casual.parse(text, { timezone: 0 });
  if (found?.text !== text || found.end) return undefined;
  const { start } = found;
  if (!(['year', 'month', 'day'] as const).every((part) => start.isCertain(part))) return undefined;
  const noon = start.isCertain('hour') ? 0 : (start.get('hour') ?? 0) * 3_600_000;
  return start.date().getTime() - noon;
}
