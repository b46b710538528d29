import { decrypt, encrypt } from './cipher.ts';

export const KEY_CHECK = 'key check';

/** The keys that a process holds: the one to wrap with first. Asked each time, since a key file can change. */
export type HeldKeys = () => [Buffer, ...Buffer[]];

export interface MasterKey {
  wrap(secret: Buffer, binding: string): Buffer;
  /** Null when none of the held keys wrapped it. */
  unwrap(wrapped: Buffer, binding: string): Buffer | null;
  /** Of the held keys, the one that the store is under, by its key check. */
  inForce(keyCheck: Buffer): MasterKey | null;
}

function tryKey(key: Buffer, wrapped: Buffer, binding: string): Buffer | null {
  try {
    return decrypt(key, wrapped, binding);
  } catch {
    // GCM tells a wrong key only by failing.
    return null;
  }
}

export function masterKey(current: Buffer | HeldKeys, previous?: Buffer): MasterKey {
  const own: HeldKeys = typeof current === 'function' ? current : () => [current];
  const held = (): Buffer[] => (previous ? [...own(), previous] : own());
  return {
    wrap: (secret, binding) => encrypt(own()[0], secret, binding),
    unwrap: (wrapped, binding) =>
      held().reduce<Buffer | null>((secret, key) => secret ?? tryKey(key, wrapped, binding), null),
    inForce(keyCheck) {
      const key = held().find((candidate) => tryKey(candidate, keyCheck, KEY_CHECK));
      return key ? masterKey(key) : null;
    },
  };
}
