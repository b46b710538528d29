import { number } from '../ui/format.ts';
import { Table } from '../ui/table.tsx';

interface Point {
  at: string;
  label: string;
  value: number;
}

const GRID = [0, 0.5, 1];
const MOST_LABELS = 4;

/** A round number at or above the highest value, whose half is whole. */
function ceilingOf(points: Point[]): number {
  const half = Math.max(1, ...points.map(({ value }) => value / 2));
  const unit = 10 ** Math.floor(Math.log10(half));
  return 2 * Math.ceil(half / unit) * unit;
}

const share = (part: number): string => `${100 * part}%`;

export function ColumnChart({ name, points }: { name: string; points: Point[] }) {
  const top = ceilingOf(points);
  const width = 1 / points.length;
  const labelEvery = Math.ceil(points.length / MOST_LABELS);
  return (
    <>
      <div className="column-chart">
        <svg role="img" aria-label={`${name} over time. The table below has the figures.`}>
          {GRID.map((level) => (
            <g key={level}>
              <line x2="100%" y1={share(1 - level)} y2={share(1 - level)} />
              <text x={-8} y={share(1 - level)} dy={4} textAnchor="end">
                {number(top * level)}
              </text>
            </g>
          ))}
          {points.map(({ at, label, value }, index) => (
            <g key={at}>
              <rect
                x={share((index + 0.15) * width)}
                y={share(1 - value / top)}
                width={share(0.7 * width)}
                height={share(value / top)}
                rx={3}
              >
                <title>{`${label}: ${number(value)}`}</title>
              </rect>
              {index % labelEvery === 0 && (
                <text x={share((index + 0.5) * width)} y="100%" dy={20} textAnchor="middle">
                  {label}
                </text>
              )}
            </g>
          ))}
        </svg>
      </div>
      <details>
        <summary>Show as a table</summary>
        <Table
          label={`${name} over time`}
          rows={points}
          rowKey={({ at }) => at}
          columns={[
            ['From', ({ label }) => label],
            [name, ({ value }) => number(value)],
          ]}
        />
      </details>
    </>
  );
}
