import type { Fact } from '../api/types.ts';
import { Badge } from '../ui/badge.tsx';
import { Time } from '../ui/time.tsx';
import { isRetired, statusOf } from './status.ts';
import type { Selection } from './with-history.tsx';

export function FactList({ label, facts, selected, select }: { label: string; facts: Fact[] } & Selection) {
  return (
    <ul className="card rows facts" aria-label={label}>
      {facts.map((fact) => {
        const status = statusOf(fact);
        return (
          <li key={fact.id}>
            <button
              type="button"
              className="row"
              aria-current={fact.subject === selected}
              onClick={() => select(fact.subject)}
            >
              <code className="clip">{fact.subject}</code>
              <span className="fact-value">
                <bdi className={isRetired(fact) ? 'clamp retired' : 'clamp'}>{fact.value}</bdi>
                {fact.scope !== 'global' && <Badge tone="accent">{fact.scope}</Badge>}
                {fact.status !== 'ACTIVE' && <Badge tone={status.tone}>{status.label}</Badge>}
              </span>
              <span className="muted small">
                <Time at={fact.valid_from} />
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
