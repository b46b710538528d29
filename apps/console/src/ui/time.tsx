const DAY = 86_400_000;
const UNITS = [
  ['day', DAY],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

const RELATIVE = new Intl.RelativeTimeFormat('en', { style: 'short' });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const EXACT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

function brief(date: Date): string {
  const ago = Date.now() - date.getTime();
  if (Math.abs(ago) > 7 * DAY) return DATE.format(date);
  const [unit, length] = UNITS.find(([, length]) => Math.abs(ago) >= length) ?? [];
  return unit && length ? RELATIVE.format(-Math.trunc(ago / length), unit) : 'just now';
}

/** In the viewer's time zone, with UTC on hover. */
export function Time({ at, exact = false }: { at: string; exact?: boolean }) {
  const date = new Date(at);
  return (
    <time dateTime={at} title={at}>
      {exact ? EXACT.format(date) : brief(date)}
    </time>
  );
}
