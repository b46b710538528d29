import type { ToolData } from '@vayl/client';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { REASONS } from '../facts/reasons.ts';
import { Badge } from '../ui/badge.tsx';
import { percent } from '../ui/format.ts';
import { Time } from '../ui/time.tsx';

type Change = ToolData<'pending_changes'>['changes'][number];

interface Props {
  change: Change;
  /** The changes that one decision settles along with it. */
  together: Change[];
  children: ReactNode;
}

export function Proposal({ change, together, children }: Props) {
  const { id, subject, scope, old, new_value: proposed, source, sentence } = change;
  return (
    <article className="card padded stack" aria-label={`Change #${id} to ${subject}`}>
      <div className="cluster">
        <h2>
          <code>{subject}</code>
        </h2>
        {scope !== 'global' && <Badge tone="accent">{scope}</Badge>}
        <span className="grow" />
        <Badge tone="warn">{REASONS[change.reason]}</Badge>
      </div>
      <div className="comparison">
        <figure className={old.length > 0 ? 'bad' : 'plain'} aria-label="Now">
          <figcaption>Now</figcaption>
          {old.length === 0 && <i>Nothing is replaced</i>}
          {old.map((fact) => (
            <p key={fact.id}>
              <bdi className="value">{fact.value}</bdi> {fact.subject !== subject && <code>as {fact.subject}</code>}
            </p>
          ))}
        </figure>
        <ArrowRight />
        <figure className={proposed === null ? 'plain' : 'good'} aria-label="If approved">
          <figcaption>If approved</figcaption>
          {proposed === null ? <i>Removed</i> : <bdi className="value">{proposed}</bdi>}
        </figure>
      </div>
      {sentence && <blockquote>{sentence}</blockquote>}
      {together.length > 0 && (
        <p className="small">
          Decided together with {together.map((other) => `#${other.id} ${other.subject}`).join(', ')}, from the same
          message.
        </p>
      )}
      <div className="cluster">
        <p className="muted small card-title">
          #{id} · proposed <Time at={change.proposed_at} /> {source && `· from ${source}`} ·{' '}
          {percent(change.confidence)} confidence
          {change.expires_at && (
            <>
              {' '}
              · expires <Time at={change.expires_at} />
            </>
          )}
        </p>
        <div className="actions">{children}</div>
      </div>
    </article>
  );
}
