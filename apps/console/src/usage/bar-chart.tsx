import { Card } from '../ui/card.tsx';
import { number } from '../ui/format.ts';

const MOST_BARS = 9;

export function BarChart({ title, counts }: { title: string; counts: [name: string, count: number][] }) {
  const bars = counts.toSorted(([, a], [, b]) => b - a).slice(0, MOST_BARS);
  const longest = bars[0]?.[1] || 1;
  return (
    <Card title={title} summary={bars.length === 0 && 'Nothing has been counted.'}>
      <ul className="bars">
        {bars.map(([name, count]) => (
          <li key={name}>
            <code className="clip">{name}</code>
            <svg aria-hidden="true">
              <rect width={`${(100 * count) / longest}%`} height="100%" rx={3} />
            </svg>
            <span>{number(count)}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
