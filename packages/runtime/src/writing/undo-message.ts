import { factsByIds, factsOfSubject, messagesByIds, openSpace, type SpaceRef } from '@vayl/db';
import { distinctFacts, undoOf } from '@vayl/memory';
import { can } from '../access/caller.ts';
import type { Call } from '../pipeline/call.ts';
import { applyMessage, type Written } from './apply-message.ts';

const LATEST_PER_SUBJECT = 100;

/** Puts back what one message did, as a message of its own, so that history keeps both and the gates apply. */
export async function undoMessage(call: Call, ref: SpaceRef, messageId: number): Promise<Written> {
  const facts = await call.read(async (tx) => {
    const space = openSpace(tx, ref);
    const [message] = await messagesByIds(space, [messageId]);
    const touched = await factsByIds(space, message?.facts ?? []);
    const subjects = [...new Set(touched.map((fact) => fact.subject))];
    const since = (
      await Promise.all(subjects.map((subject) => factsOfSubject(space, subject, 'all', LATEST_PER_SUBJECT)))
    ).flat();
    return distinctFacts([...touched, ...since]);
  });
  const { proposals, discards } = undoOf(messageId, facts, call.now);
  // Withdrawing someone else's proposal is rejecting it.
  const allowed = discards.filter((fact) => fact.principal === call.caller.id || can(call.caller, 'approve'));
  call.note({ undoes: messageId });
  return applyMessage(call, { space: ref, proposals, discards: allowed.map(({ id }) => id) });
}
