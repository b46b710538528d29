import {
  type AuditDetail,
  type OpenSpace,
  openSpace,
  type SpaceRef,
  spaceRef,
  type Tenant,
  type Transaction,
} from '@vayl/db';
import type { Change, Instant } from '@vayl/memory';
import type { Usage } from '@vayl/models';
import type { Caller } from '../access/caller.ts';
import type { SpaceArguments } from '../arguments/fields.ts';
import type { Limiter } from '../limits/limiter.ts';
import type { Services } from '../services.ts';
import type { Sweeps } from '../sweeps/scheduler.ts';
import type { MessageWriter } from '../writing/commit-messages.ts';
import type { UsageCounter } from './usage-counter.ts';

/** What a tool's handler works through. */
export interface Call {
  tool: string;
  caller: Caller;
  tenant: Tenant;
  /** When the request arrived. */
  now: Instant;
  /** Its log carries the request's id, and its models are held to the caller's limits. */
  services: Services;
  limiter: Limiter;
  sweeps: Sweeps;
  usage: UsageCounter;
  read<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
  /** A read in one round trip, for small work that starts all its queries at once. */
  lookUp<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
  /** One transaction, which commits with the call's audit entry. Only the operator passes another tenant. */
  write<T>(work: (tx: Transaction) => Promise<T>, tenant?: Tenant): Promise<T>;
  /** The same for a message, whose transaction may carry others to the same space. */
  commitMessage: MessageWriter;
  /** Has the call's audit entry commit with a transaction that it shares with other calls. `detail` lapses if that fails. */
  auditIn(tx: Transaction, detail?: AuditDetail): void;
  /** Adds to the call's audit entry. */
  note(detail: AuditDetail): void;
  /** Files the entry under a space that the call found for itself, rather than in its arguments. */
  concerns(space: SpaceRef): void;
}

export function spaceOf({ tenant }: Pick<Call, 'tenant'>, args: SpaceArguments): SpaceRef {
  return spaceRef(tenant, { userId: args.user_id, agentId: args.agent_id, runId: args.run_id });
}

export function readSpace<T>(call: Call, args: SpaceArguments, work: (space: OpenSpace) => Promise<T>): Promise<T> {
  return call.read((tx) => work(openSpace(tx, spaceOf(call, args))));
}

export function lookUp<T>(call: Call, args: SpaceArguments, work: (space: OpenSpace) => Promise<T>): Promise<T> {
  return call.lookUp((tx) => work(openSpace(tx, spaceOf(call, args))));
}

export function countTokens(call: Call, usage: Usage | undefined): void {
  if (!usage) return;
  call.usage.add(call.tenant, 'tokens', 'input', usage.inputTokens);
  call.usage.add(call.tenant, 'tokens', 'output', usage.outputTokens);
}

export function countActions(call: Call, tx: Transaction, changes: Change[]): void {
  tx.afterCommit(() => {
    for (const { action } of changes) call.usage.add(call.tenant, 'action', action);
  });
}
