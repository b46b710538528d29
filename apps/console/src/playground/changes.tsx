import type { ToolData } from '@vayl/client';
import type { Action } from '@vayl/memory';
import { REASONS } from '../facts/reasons.ts';
import { Badge, type Tone } from '../ui/badge.tsx';

const TONES: Partial<Record<Action, Tone>> = {
  ADD: 'good',
  COEXIST: 'good',
  SUPERSEDE: 'accent',
  REFINE: 'accent',
  RETRACT: 'bad',
  FLAG: 'warn',
};

export function Changes({ written: { changes, mentioned } }: { written: ToolData<'remember'> }) {
  if (changes.length === 0) return <p className="muted">No durable fact was found in that, so nothing was stored.</p>;
  return (
    <ul className="card rows" aria-label="Changes">
      {changes.map(({ action, id, subject, value, removal, retired, reason }) => (
        <li key={`${action} ${id} ${subject} ${value}`} className="row change">
          <Badge tone={TONES[action]}>{action}</Badge>
          <code>{subject}</code>
          {!removal &&
            mentioned.filter((fact) => retired.includes(fact.id)).map((fact) => <del key={fact.id}>{fact.value}</del>)}
          {removal ? <del>{value}</del> : <bdi className="value">{value}</bdi>}
          {reason && <span className="muted small">{REASONS[reason]}</span>}
        </li>
      ))}
    </ul>
  );
}
