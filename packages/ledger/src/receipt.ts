import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { canonicalBytes } from './canonical.ts';
import { openCheckpoint } from './checkpoint.ts';
import { leafHash, sha256 } from './hashes.ts';
import { provesInclusion } from './proofs.ts';
import type { Signer, Verifier } from './signing.ts';

const RECEIPT_FORMAT = 'vayl-receipt/1';

export const hexBytes = (bytes: number) => z.string().regex(new RegExp(`^[0-9a-f]{${bytes * 2}}$`));
export const fromHex = (hex: string): Buffer => Buffer.from(hex, 'hex');

export const entrySchema = z.looseObject({ detail: z.record(z.string(), z.unknown()) });

const payload = z.looseObject({
  format: z.literal(RECEIPT_FORMAT),
  type: z.enum(['decision', 'attestation', 'erasure']),
  id: z.int(),
  tenant: z.string(),
  at: z.int(),
  /** A salted hash for each piece of text. Without its salt, a hash says nothing of the text. */
  commitments: z.record(z.string(), hexBytes(32)),
});

const openings = z.record(z.string(), z.object({ salt: hexBytes(16), value: z.unknown() }));

export const receiptSchema = z.object({
  /** What is signed, in RFC 8785 form. It holds no text. */
  payload,
  signature: hexBytes(64),
  /** The text behind the commitments, less what has been erased or withheld. */
  disclosed: openings.optional(),
  /** The audit entry that names the payload's digest, and the proof that the log holds it. */
  inclusion: z
    .object({
      entry: entrySchema,
      seq: z.int(),
      proof: z.array(hexBytes(32)),
      checkpoint: z.string(),
    })
    .optional(),
});

export type Receipt = z.infer<typeof receiptSchema>;
export type Payload = Receipt['payload'];
export type Openings = z.infer<typeof openings>;

export const digestOf = (value: unknown): string => sha256(canonicalBytes(value)).toString('hex');

/** Signs the claims together with a commitment to each piece of text, so that the text can be dropped later. */
export function signReceipt(
  claims: Pick<Payload, 'type' | 'id' | 'tenant' | 'at'>,
  texts: Record<string, unknown>,
  signer: Signer,
): Receipt & { disclosed: Openings } {
  const disclosed: Openings = {};
  const commitments: Payload['commitments'] = {};
  for (const [name, value] of Object.entries(texts)) {
    disclosed[name] = { salt: randomBytes(16).toString('hex'), value };
    commitments[name] = digestOf(disclosed[name]);
  }
  const payload: Payload = { format: RECEIPT_FORMAT, ...claims, commitments };
  return { payload, signature: signer.sign(canonicalBytes(payload)).toString('hex'), disclosed };
}

/** Why the receipt does not hold, or null if it does. */
export function faultInReceipt(receipt: Receipt, verifier: Verifier): string | null {
  const { payload, signature, disclosed = {}, inclusion } = receipt;
  if (!verifier.verify(canonicalBytes(payload), fromHex(signature))) return 'its signature does not match';
  if (Object.entries(disclosed).some(([name, opening]) => digestOf(opening) !== payload.commitments[name])) {
    return 'its text is not what was signed';
  }
  if (!inclusion) return null;
  const { entry, seq, proof, checkpoint } = inclusion;
  const head = openCheckpoint(checkpoint, verifier);
  if (!head) return 'its checkpoint is not signed by this key';
  if (entry.detail.digest !== digestOf(payload)) return 'its audit entry is about something else';
  const included = provesInclusion(leafHash(canonicalBytes(entry)), seq, proof.map(fromHex), head);
  return included ? null : 'the audit log does not hold its entry';
}
