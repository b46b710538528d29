import { expect, test } from 'vitest';
import { businessHoursSchema, isOpenAt } from './business-hours.ts';

const hours = businessHoursSchema.parse({
  timezone: 'Europe/Berlin',
  periods: [
    { days: ['mon'], open: '09:00', close: '17:00' },
    { days: ['sat'], open: '22:00', close: '02:00' },
  ],
});

test.each([
  ['at opening time in summer', '2026-07-06T07:00Z', true],
  ['at that UTC time in winter', '2026-01-05T07:00Z', false],
  ['at closing time', '2026-01-05T16:00Z', false],
  ['on another day', '2026-01-06T10:00Z', false],
  ['after the midnight of a late shift', '2026-01-04T00:30Z', true],
  ['in the small hours before that shift', '2026-01-03T00:30Z', false],
])('business hours follow the local clock %s', (_, time, open) => {
  expect(isOpenAt(hours, Date.parse(time))).toBe(open);
});
