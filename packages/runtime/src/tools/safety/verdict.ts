import { type Doubt, doubtsAbout, type Fact, type Grounds, iso, isUnconfirmed, stillHold } from '@vayl/memory';
import { z } from 'zod';
import type { Call } from '../../pipeline/call.ts';
import { REASONS } from '../../replies/changes.ts';
import { pauseNotice } from '../../workspace/pause.ts';

/** The five arguments that say how careful to be. */
export const caution = {
  min_confidence: z.number().min(0).max(1).default(0.7).describe('Block on a fact that is less certain than this.'),
  require_active: z.boolean().default(true).describe('Block when there is no current fact.'),
  block_on_flagged: z.boolean().default(true).describe('Block while a change waits or another fact may conflict.'),
  max_staleness_days: z.number().min(0).default(0).describe('Block on a fact last stated longer ago. 0 is off.'),
  block_on_recent_change_days: z.number().min(0).default(0).describe('Block on a change this recent. 0 is off.'),
};

type Caution = z.output<z.ZodObject<typeof caution>>;

export interface Reason {
  code: string;
  message: string;
}

export interface Verdict {
  safe: boolean;
  reasons: Reason[];
  /** Unconfirmed facts, and what would have blocked had `block_on_flagged` been on. */
  warnings: Reason[];
}

const NO_ACTIVE_FACT: Reason = { code: 'no_active_fact', message: 'There is no active fact to go on.' };
const CHANGED_MEANWHILE: Reason = { code: 'changed_meanwhile', message: 'A fact changed during this call. Ask again.' };

interface Case extends Grounds {
  /** Whether memory holds what was asked for. */
  found: boolean;
  /** All that a reason may show of a fact. */
  name(fact: Fact): string;
}

/** Every reason for which a safety check blocks is gathered here. */
export function verdictOn(call: Call, { found, name, ...grounds }: Case, args: Caution): Verdict {
  const limits = {
    minConfidence: args.min_confidence,
    maxStalenessDays: args.max_staleness_days,
    recentChangeDays: args.block_on_recent_change_days,
  };
  const doubts = doubtsAbout(grounds, limits, call.now).map((doubt) => ({
    code: doubt.code,
    message: explain(doubt, args, name),
  }));
  const waived = ({ code }: Reason): boolean =>
    !args.block_on_flagged && (code === 'flagged' || code === 'may_replace');
  const paused = pauseNotice(call.caller);
  const reasons = [
    ...(paused ? [{ code: 'paused', message: `Do nothing for now: ${paused}` }] : []),
    ...(args.require_active && !found ? [NO_ACTIVE_FACT] : []),
    ...(stillHold(grounds, call.now) ? [] : [CHANGED_MEANWHILE]),
    ...doubts.filter((doubt) => !waived(doubt)),
  ];
  const unconfirmed = grounds.facts
    .filter((fact) => isUnconfirmed(fact, call.services.memory.proposeOnlySources))
    .map((fact) => ({
      code: 'unconfirmed_source',
      message: `${name(fact)} came from a propose-only source, and no other source has confirmed it.`,
    }));
  return { safe: reasons.length === 0, reasons, warnings: [...doubts.filter(waived), ...unconfirmed] };
}

function explain(doubt: Doubt, args: Caution, name: (fact: Fact) => string): string {
  const { fact } = doubt;
  switch (doubt.code) {
    case 'flagged':
      return `A flagged change awaits approval, as ${REASONS[fact.flag ?? 'gated']}: ${name(fact)}. See pending_changes.`;
    case 'may_replace':
      return `${name(fact)} may replace ${name(doubt.older)}. Forget the one that no longer holds, or state the older one again.`;
    case 'low_confidence':
      return `${name(fact)} has confidence ${fact.confidence}, under the ${args.min_confidence} required.`;
    case 'stale':
      return `${name(fact)} is stale: it was last stated at ${iso(doubt.at)}, over ${args.max_staleness_days} day(s) ago.`;
    case 'recent_change':
      return `${name(fact)} changed recently: at ${iso(doubt.at)}, within ${args.block_on_recent_change_days} day(s).`;
  }
}

export const messages = (reasons: Reason[]): string[] => reasons.map(({ message }) => message);
