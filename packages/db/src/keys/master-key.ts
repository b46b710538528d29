import { decrypt, encrypt } from './cipher.ts';

export interface MasterKey {
  wrap(secret: Buffer, binding: string): Buffer;
  /** Null when neither the current key nor the previous one wrapped it. */
  unwrap(wrapped: Buffer, binding: string): Buffer | null;
}

export function masterKey(current: Buffer, previous?: Buffer): MasterKey {
  return {
    wrap: (secret, binding) => encrypt(current, secret, binding),
    unwrap(wrapped, binding) {
      for (const key of previous ? [current, previous] : [current]) {
        try {
          return decrypt(key, wrapped, binding);
        } catch {
          // GCM tells a wrong key only by failing.
        }
      }
      return null;
    },
  };
}
