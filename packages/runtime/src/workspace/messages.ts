import type { StoredMessage } from '@vayl/db';
import { iso } from '@vayl/memory';

/** A message as programs see it. `text` is null if it was erased, or the message held only facts. */
export function messageView({ id, text, speaker, source, principal, reply, observedAt }: StoredMessage) {
  return { id, at: iso(observedAt), speaker, text, reply: reply === true, source, principal };
}
