import {
  entryWithDigest,
  findReceipt,
  openingsOf,
  openSpace,
  proofOf,
  type ReceiptRow,
  readHead,
  type Series,
  signerFor,
  spacesByIds,
  type Transaction,
  userHash,
} from '@vayl/db';
import { digestOf, faultInReceipt, inclusionRanges, type Openings, type Receipt } from '@vayl/ledger';
import { can } from '../access/caller.ts';
import type { Call } from '../pipeline/call.ts';
import { sealNow } from '../sweeps/sealing.ts';

export interface CheckedReceipt {
  valid: boolean;
  /** Why it is not valid. */
  reason: string | null;
  /** What `vayl verify` checks offline. It discloses text only to a caller who may read. */
  receipt: Receipt;
  /** How many of its signed pieces of text have been erased since. */
  erased: number;
}

/** Null when there is no such receipt among those of `users`, or of anyone if that is null. */
export async function checkReceipt(
  call: Call,
  series: Series,
  id: number,
  users: string[] | null,
): Promise<CheckedReceipt | null> {
  const { services, tenant, caller } = call;
  await sealNow(services, tenant);
  return call.read(async (tx) => {
    const row = await findReceipt(tx, series, id);
    if (!row || (users && !users.some((user) => userHash(tenant, user) === row.user))) return null;
    const { payload, signature } = row;
    const [disclosed, inclusion] = await Promise.all([textOf(tx, row), inclusionOf(tx, row)]);
    const receipt = { payload, signature, ...(typeof inclusion === 'object' && { inclusion }) };
    const reason =
      faultInReceipt({ ...receipt, disclosed: disclosed ?? {} }, signerFor(tenant)) ??
      faultInRow(row) ??
      (disclosed ? null : 'its text has been tampered with') ??
      (inclusion === 'missing' ? 'the audit log does not hold its entry' : null);
    return {
      valid: reason === null,
      reason,
      receipt: disclosed && can(caller, 'read') ? { ...receipt, disclosed } : receipt,
      erased: Object.keys(payload.commitments ?? {}).length - Object.keys(disclosed ?? {}).length,
    };
  });
}

function faultInRow({ payload, series, id, user }: ReceiptRow): string | null {
  const own = payload.id === id && payload.user === user && (payload.type === 'decision') === (series === 'decisions');
  return own ? null : 'it was signed as another receipt';
}

/** Null when it does not decrypt. */
async function textOf(tx: Transaction, row: ReceiptRow): Promise<Openings | null> {
  const [ref] = row.space && row.openings ? await spacesByIds(tx, [row.space]) : [];
  const state = ref && (await openSpace(tx, ref).state);
  try {
    return openingsOf(state?.cipher, row);
  } catch {
    return null;
  }
}

async function inclusionOf(tx: Transaction, row: ReceiptRow): Promise<Receipt['inclusion'] | 'purged' | 'missing'> {
  const [head, found] = await Promise.all([readHead(tx), entryWithDigest(tx, row.at, digestOf(row.payload))]);
  if (!found) return head.purgedBefore !== null && row.at < head.purgedBefore ? 'purged' : 'missing';
  if (found.seq === null || !head.checkpoint) return 'missing';
  const proof = await proofOf(tx, inclusionRanges(found.seq, head.checkpoint.size));
  return { entry: { ...found.entry }, seq: found.seq, proof, checkpoint: head.note };
}

/** Whether the receipt holds, in a sentence. */
export function standing({ valid, reason, receipt: { inclusion } }: CheckedReceipt): string {
  if (!valid) return `${reason}.`;
  return inclusion
    ? `its signature holds, and the audit log has its entry at seq ${inclusion.seq}.`
    : 'its signature holds. Its audit entry has been purged.';
}
