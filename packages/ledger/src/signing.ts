import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';

// The DER that comes before a raw Ed25519 key: RFC 8410.
const PKCS8 = Buffer.from('302e020100300506032b657004220420', 'hex');
const SPKI = Buffer.from('302a300506032b6570032100', 'hex');

export interface Verifier {
  /** The raw 32 bytes. */
  publicKey: Buffer;
  verify(message: Buffer, signature: Buffer): boolean;
}

export interface Signer extends Verifier {
  sign(message: Buffer): Buffer;
}

export function verifierOf(publicKey: Buffer): Verifier {
  const key = createPublicKey({ key: Buffer.concat([SPKI, publicKey]), format: 'der', type: 'spki' });
  return { publicKey, verify: (message, signature) => verify(null, message, key, signature) };
}

export function signerOf(seed: Buffer): Signer {
  const key = createPrivateKey({ key: Buffer.concat([PKCS8, seed]), format: 'der', type: 'pkcs8' });
  const publicKey = createPublicKey(key).export({ format: 'der', type: 'spki' }).subarray(SPKI.length);
  return { ...verifierOf(publicKey), sign: (message) => sign(null, message, key) };
}
