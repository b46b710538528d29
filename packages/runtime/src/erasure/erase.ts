import { type Counts, type EraseOptions, erase, issueReceipt, type Target } from '@vayl/db';
import { digestOf } from '@vayl/ledger';
import type { Call } from '../pipeline/call.ts';
import { slotsOf } from '../slots.ts';
import { embeddingSweep } from '../sweeps/embedding.ts';
import { announce } from '../webhooks/events.ts';
import { tallied } from './counts.ts';

export interface Erasure {
  /** How many facts went. */
  erased: number;
  counts: Counts;
  /** Facts of other subjects that hold an erased value as their own, and stay. */
  still_mentioned_in: number[];
  /** Null when there was nothing to erase. */
  receipt_id: number | null;
}

/**
 * The one way that data is erased: it commits whole, with its receipt and its audit entry, or not at all.
 * `named` is the target in the caller's words, which a webhook's receiver needs to erase its own copy.
 */
export function eraseWithReceipt(
  call: Call,
  target: Target,
  named: object,
  options: EraseOptions = {},
): Promise<Erasure> {
  const { services, tenant, caller } = call;
  return call.write(async (tx) => {
    const { counts, mentions, until } = await erase(tx, target, slotsOf(services, tenant), options);
    const erasure = { erased: counts.facts ?? 0, counts, still_mentioned_in: mentions, receipt_id: null };
    call.note({ erased: tallied(counts), receipt: null, digest: null });
    // Someone who asks to be erased is owed a receipt even if nothing was held.
    const owed = target.subject === null && options.replayedUntil === undefined;
    if (!owed && Object.keys(counts).length === 0) return erasure;

    const claims = { type: 'erasure', principal: caller.id, ...target, until, counts } as const;
    const { payload, signature } = await issueReceipt(tx, claims);
    announce(tx, { type: 'memory.erased', data: { ...named, receipt: { payload, signature } } }, call.sweeps);
    call.note({ receipt: payload.id, digest: digestOf(payload) });
    // A fact whose sentence was scrubbed has lost its vector.
    tx.afterCommit(() => call.sweeps.soon(embeddingSweep, tenant));
    return { ...erasure, receipt_id: payload.id };
  });
}

export const receiptLine = (id: number | null): string =>
  `Issued signed erasure receipt #${id}; verify_receipt checks it.`;
