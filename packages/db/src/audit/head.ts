import { type Checkpoint, joinSubtrees, openCheckpoint, type Signer, signCheckpoint, signerOf } from '@vayl/ledger';
import type { Instant } from '@vayl/memory';
import { eq, sql } from 'drizzle-orm';
import { type Params, statement } from '../connection/statement.ts';
import type { Transaction } from '../connection/transaction.ts';
import type { Keyring } from '../keys/keyring.ts';
import { auditHeads } from '../schema/audit.ts';
import type { Tenant } from '../tenants.ts';

const signers = new WeakMap<Keyring, Signer>();

export function signerFor({ keys }: Tenant): Signer {
  return signers.getOrInsertComputed(keys, () => signerOf(keys.signingSeed));
}

/** The state of a tenant's log. */
export interface LogHead {
  /** The signed checkpoint, as text. */
  note: string;
  /** What it says. Null if it has been tampered with. */
  checkpoint: Checkpoint | null;
  purgedBefore: Instant | null;
}

const load = statement((db, p: Params<object>) => db.select().from(auditHeads).where(eq(auditHeads.tenant, p.tenant)));

export async function readHead(tx: Transaction): Promise<LogHead> {
  const [row] = await load(tx, {});
  const note = row?.checkpoint ?? noteFor(tx.tenant, 0, joinSubtrees([]));
  return { note, checkpoint: openCheckpoint(note, signerFor(tx.tenant)), purgedBefore: row?.purgedBefore ?? null };
}

function noteFor(tenant: Tenant, size: number, root: Buffer): string {
  return signCheckpoint({ origin: `vayl/${tenant.name}`, size, root }, signerFor(tenant));
}

const save = statement((db, p: Params<{ note: string }>) =>
  db
    .insert(auditHeads)
    .values({ tenant: p.tenant, checkpoint: p.note })
    .onConflictDoUpdate({ target: auditHeads.tenant, set: { checkpoint: sql`excluded.checkpoint` } }),
);

/** Signs and stores a new checkpoint. */
export function saveHead(tx: Transaction, size: number, root: Buffer): string {
  const note = noteFor(tx.tenant, size, root);
  save.send(tx, { note });
  return note;
}
