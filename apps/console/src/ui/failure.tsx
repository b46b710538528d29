import { Notice } from './notice.tsx';

/** Why a call failed, in the server's words. Nothing if it did not. */
export function Failure({ of: { error } }: { of: { error: Error | null } }) {
  return error && <Notice tone="bad">{error.message}</Notice>;
}
