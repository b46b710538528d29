import type { Instant } from '@vayl/memory';
import { z } from 'zod';
import { tenantSetting } from '../tenant-setting.ts';

const DAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] as const;

const clock = (timeZone: string) =>
  new Intl.DateTimeFormat('en-US', {
    timeZone,
    weekday: 'short',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });

function isTimeZone(name: string): boolean {
  try {
    return Boolean(clock(name));
  } catch {
    return false;
  }
}

const time = () => z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, 'use HH:MM, as in 09:00');

export const businessHoursSchema = z.strictObject({
  timezone: z.string().max(64).refine(isTimeZone, 'use an IANA name, as in Europe/Berlin').default('UTC'),
  periods: z
    .array(z.strictObject({ days: z.array(z.enum(DAYS)).min(1).max(7), open: time(), close: time() }))
    .max(50)
    .describe('As in [{"days": ["mon", "tue"], "open": "09:00", "close": "17:00"}]. Empty unsets the hours.'),
});

export type BusinessHours = z.output<typeof businessHoursSchema>;

export const businessHours = tenantSetting<BusinessHours, BusinessHours | null>('business_hours', (stored) =>
  stored?.periods.length ? stored : null,
);

/** A period that closes no later than it opens runs past midnight, into the next day. */
export function isOpenAt({ timezone, periods }: BusinessHours, at: Instant): boolean {
  const parts = Object.fromEntries(
    clock(timezone)
      .formatToParts(at)
      .map(({ type, value }) => [type, value]),
  );
  const now = `${parts.hour}:${parts.minute}`;
  const today = DAYS.indexOf(parts.weekday?.toLowerCase() as (typeof DAYS)[number]);
  return periods.some(({ days, open, close }) => {
    const began = (daysAgo: number): boolean => days.some((day) => day === DAYS.at(today - daysAgo));
    return open < close
      ? began(0) && open <= now && now < close
      : (began(0) && open <= now) || (began(1) && now < close);
  });
}

export function describeHours(hours: BusinessHours | null): string {
  if (!hours) return 'not set';
  const periods = hours.periods.map(({ days, open, close }) => `${days.join(', ')} ${open}–${close}`);
  return `${periods.join('; ')} (${hours.timezone})`;
}
