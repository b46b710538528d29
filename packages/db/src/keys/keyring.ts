import { createHmac, createSecretKey, randomBytes } from 'node:crypto';
import { type Cipher, cipherOf, decrypt, encrypt } from './cipher.ts';

const KEY = 32;
const PURPOSES = ['index', 'mac', 'signing', 'wrapping', 'data'] as const;

/** A tenant's keys. Each is random; together they are stored as one secret under the master key. */
export interface Keyring {
  /** A 64-bit keyed hash to look text up by. */
  hash(domain: string, text: string): string;
  /** A 128-bit keyed hash to identify a row by. */
  uuid(domain: string, ...parts: string[]): string;
  mac(bytes: Buffer): Buffer;
  /** The Ed25519 seed. */
  signingSeed: Buffer;
  /** For what belongs to the tenant rather than to one user. */
  cipher: Cipher;
  newUserKey(user: string): Buffer;
  userCipher(user: string, wrappedKey: Buffer): Cipher;
}

export function newKeyringSecret(): Buffer {
  return randomBytes(KEY * PURPOSES.length);
}

export function keyringOf(secret: Buffer, encrypted: boolean): Keyring {
  const keyFor = (purpose: (typeof PURPOSES)[number]): Buffer => {
    const start = PURPOSES.indexOf(purpose) * KEY;
    return secret.subarray(start, start + KEY);
  };
  const [index, mac, wrapping] = [createSecretKey(keyFor('index')), createSecretKey(keyFor('mac')), keyFor('wrapping')];
  const digest = (text: string): Buffer => createHmac('sha256', index).update(text).digest();
  return {
    hash: (domain, text) => digest(`${domain}:${text}`).readBigInt64BE().toString(),
    uuid: (...parts) => asUuid(digest(JSON.stringify(parts))),
    mac: (bytes) => createHmac('sha256', mac).update(bytes).digest(),
    signingSeed: keyFor('signing'),
    cipher: cipherOf(encrypted ? keyFor('data') : null),
    newUserKey: (user) => encrypt(wrapping, randomBytes(KEY), user),
    userCipher: (user, wrappedKey) => cipherOf(encrypted ? decrypt(wrapping, wrappedKey, user) : null),
  };
}

export function asUuid(bytes: Buffer): string {
  const hex = bytes.toString('hex', 0, 16);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}
