import { number } from '../ui/format.ts';

/** A figure that was not counted is null, and never shown as zero. */
export function Figures({ figures }: { figures: Record<string, number | null> }) {
  return (
    <dl className="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name} className="card padded">
          <dt className="muted">{name}</dt>
          <dd>{value === null ? '–' : number(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
