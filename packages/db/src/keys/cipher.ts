import { createCipheriv, createDecipheriv, randomFillSync } from 'node:crypto';

const NONCE = 12;
const TAG = 16;

// One call for random bytes costs as much as an encryption, so nonces are drawn in bulk.
const nonces = Buffer.alloc(NONCE * 256);
let used = nonces.length;

function nextNonce(): Buffer {
  if (used === nonces.length) {
    randomFillSync(nonces);
    used = 0;
  }
  used += NONCE;
  return nonces.subarray(used - NONCE, used);
}

/** AES-256-GCM, as nonce, ciphertext, tag. It opens only under the same `binding`, which names the row. */
export function encrypt(key: Buffer, plain: Buffer, binding: string): Buffer {
  const nonce = nextNonce();
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(binding));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

export function decrypt(key: Buffer, sealed: Buffer, binding: string): Buffer {
  const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, NONCE), { authTagLength: TAG });
  decipher.setAAD(Buffer.from(binding)).setAuthTag(sealed.subarray(-TAG));
  const plain = decipher.update(sealed.subarray(NONCE, -TAG));
  decipher.final();
  return plain;
}

/** Turns JSON values into column bytes and back. */
export interface Cipher {
  seal(value: unknown, binding: string): Buffer;
  open<T>(sealed: Buffer, binding: string): T;
}

/** With no key, as in a store created with encryption off, the bytes are plain JSON. */
export function cipherOf(key: Buffer | null): Cipher {
  return {
    seal(value, binding) {
      const plain = Buffer.from(JSON.stringify(value));
      return key ? encrypt(key, plain, binding) : plain;
    },
    open: (sealed, binding) => JSON.parse((key ? decrypt(key, sealed, binding) : sealed).toString()),
  };
}
