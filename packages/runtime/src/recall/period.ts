import { CALENDAR, DAY, type Instant, type Period } from '@vayl/memory';

/** People tell of things for some days after they happen. */
const TOLD_WITHIN = 7 * DAY;
const RELATIVE = /\b(?:yesterday|today|ago|last (?:night|week|weekend|month|year))\b/i;
const YEAR = /\b(?:in|during) ((?:19|20)\d\d)\b/i;
const LONGEST_READ = 500;

/** When the notes and events that a question is after would be dated, if it names a time. */
export async function periodOf(question: string, now: Instant): Promise<Period | null> {
  const text = question.slice(0, LONGEST_READ);
  if (!CALENDAR.test(text) && !RELATIVE.test(text)) return null;
  const { casual } = await import('chrono-node/en');
  const found = casual.parse(text, { instant: new Date(now), timezone: 0 });
  const named = found.find(({ start }) => start.isCertain('month') && !RELATIVE.test(text)) ?? found.at(-1);
  if (!named) {
    const year = Number(YEAR.exec(text)?.[1]);
    return year ? { from: Date.UTC(year, 0), to: Date.UTC(year + 1, 0) } : null;
  }

  const { start, end } = named;
  const date = start.date();
  if (date.getTime() > now && !start.isCertain('year') && start.isCertain('month'))
    date.setUTCFullYear(date.getUTCFullYear() - 1);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
  const day = Date.UTC(year, month, date.getUTCDate());
  if (/\byears?\b/i.test(named.text)) return { from: Date.UTC(year, 0), to: Date.UTC(year + 1, 0) };
  if (/\bweeks?\b/i.test(named.text)) return { from: day - TOLD_WITHIN, to: day + TOLD_WITHIN };
  if (!start.isCertain('day') && start.isCertain('month'))
    return { from: Date.UTC(year, month), to: Date.UTC(year, month + 1) + TOLD_WITHIN };
  const length = end ? end.date().getTime() - start.date().getTime() : 0;
  return { from: day, to: day + length + (RELATIVE.test(named.text) ? DAY : DAY + TOLD_WITHIN) };
}
