import { sha256 } from './hashes.ts';
import type { TreeHead } from './proofs.ts';
import type { Signer, Verifier } from './signing.ts';

// A checkpoint is a signed note: c2sp.org/tlog-checkpoint and c2sp.org/signed-note. The key is named after the origin.

export interface Checkpoint extends TreeHead {
  /** Names the log. */
  origin: string;
}

const ED25519 = Buffer.of(1);
const KEY_ID_BYTES = 4;
const NOTE = /^((\S+)\n(0|[1-9]\d{0,14})\n([\w+/]{43}=)\n)\n((?:— \S+ \S+\n)+)$/;

function keyId(name: string, { publicKey }: Verifier): Buffer {
  return sha256(Buffer.concat([Buffer.from(`${name}\n`), ED25519, publicKey])).subarray(0, KEY_ID_BYTES);
}

export function signCheckpoint({ origin, size, root }: Checkpoint, signer: Signer): string {
  const body = `${origin}\n${size}\n${root.toString('base64')}\n`;
  const signature = Buffer.concat([keyId(origin, signer), signer.sign(Buffer.from(body))]);
  return `${body}\n— ${origin} ${signature.toString('base64')}\n`;
}

/** Null unless this key signed it. Other signatures, such as a witness's, are passed over. */
export function openCheckpoint(note: string, verifier: Verifier): Checkpoint | null {
  // Shells, editors and terminals change the ends of lines. No signed line has white space at either end.
  const lines = note.trim().split(/\r\n?|\n/);
  const canonical = lines.map((line) => `${line.trim()}\n`).join('');
  const [, body, origin = '', size, root = '', signatures = ''] = NOTE.exec(canonical) ?? [];
  if (!body) return null;
  const signed = signatures.split('\n').some((line) => {
    const [, name, encoded = ''] = line.split(' ');
    const bytes = Buffer.from(encoded, 'base64');
    return (
      name === origin &&
      bytes.subarray(0, KEY_ID_BYTES).equals(keyId(origin, verifier)) &&
      verifier.verify(Buffer.from(body), bytes.subarray(KEY_ID_BYTES))
    );
  });
  return signed ? { origin, size: Number(size), root: Buffer.from(root, 'base64') } : null;
}
