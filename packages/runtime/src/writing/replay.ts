import { findReplay, type Idempotency, type OpenSpace } from '@vayl/db';
import { canonicalBytes } from '@vayl/ledger';
import type { Call } from '../pipeline/call.ts';
import { invalid } from '../refusal.ts';
import type { Written } from './apply-message.ts';

/** A key belongs to the principal that sent it. */
export function idempotencyOf(
  { tenant, caller }: Call,
  key: string | undefined,
  args: object,
): Idempotency | undefined {
  if (key === undefined) return undefined;
  return {
    key: tenant.keys.uuid('idempotency', caller.id, key),
    request: tenant.keys.uuid('request', canonicalBytes(args).toString()),
  };
}

/** The first result under this key, if there was one. */
export async function replayOf(call: Call, space: OpenSpace, idempotency: Idempotency): Promise<Written | null> {
  const first = await findReplay(space, idempotency);
  if (first === null) return null;
  if (first === 'reused') {
    throw invalid(
      'This idempotency_key was used with other arguments in the last 24 hours. Send a new key for a new write.',
    );
  }
  call.note({ message: first.id, replayed: true });
  // Once its facts are erased, a retry must neither quote them nor store them again.
  return (first.result as Written | undefined) ?? { message_id: first.id, changes: [], mentioned: [] };
}
