import type { Fact } from '../api/types.ts';
import { Badge } from '../ui/badge.tsx';
import { percent } from '../ui/format.ts';
import { Time } from '../ui/time.tsx';
import { REASONS } from './reasons.ts';
import { isRetired, statusOf } from './status.ts';

export function TimelineStep({ fact, subject }: { fact: Fact; subject: string }) {
  const { label, tone } = statusOf(fact);
  const details = [
    `#${fact.id}`,
    fact.subject !== subject && `as ${fact.subject}`,
    fact.scope !== 'global' && `in ${fact.scope}`,
    fact.source && `from ${fact.source}`,
    `${percent(fact.confidence)} confidence`,
  ];
  return (
    <li className={tone}>
      <div className="cluster">
        <bdi className={isRetired(fact) ? 'value retired' : 'value'}>{fact.value}</bdi>
        <Badge tone={tone}>{label}</Badge>
      </div>
      <p className="small">
        {fact.flag ? 'Proposed' : fact.valid_to ? 'From' : 'Since'} <Time at={fact.valid_from} />
        {fact.valid_to && !fact.flag && (
          <>
            {' '}
            to <Time at={fact.valid_to} />
          </>
        )}
        {fact.expires_at && !isRetired(fact) && (
          <>
            , expires <Time at={fact.expires_at} />
          </>
        )}
        {fact.flag && `. ${REASONS[fact.flag]}.`}
      </p>
      <p className="muted small">{details.filter(Boolean).join(' · ')}</p>
      {Object.keys(fact.metadata).length > 0 && <code className="muted">{JSON.stringify(fact.metadata)}</code>}
    </li>
  );
}
