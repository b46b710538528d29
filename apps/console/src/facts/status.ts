import type { Fact } from '../api/types.ts';
import type { Tone } from '../ui/badge.tsx';

const STATUSES: Record<Fact['status'], { label: string; tone: Tone }> = {
  ACTIVE: { label: 'Current', tone: 'good' },
  FLAGGED_CONFLICT: { label: 'Waiting', tone: 'warn' },
  SUPERSEDED: { label: 'Superseded', tone: 'plain' },
  HISTORICAL: { label: 'Historical', tone: 'plain' },
};

export const isRetired = ({ status }: Fact): boolean => status === 'SUPERSEDED' || status === 'HISTORICAL';

export function statusOf(fact: Fact): { label: string; tone: Tone } {
  return isRetired(fact) && fact.flag ? { label: 'Never applied', tone: 'plain' } : STATUSES[fact.status];
}
