import { factsTouchedBy, factsWaitingWith, lockSpace, saveFacts } from '@vayl/db';
import { approve, type Change, Draft, decidedWith, reject } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { type Call, countActions, spaceOf } from '../../pipeline/call.ts';
import { denied, invalid } from '../../refusal.ts';
import { bullets, lines } from '../../replies/lines.ts';
import { slotsOf } from '../../slots.ts';
import { announceWrites } from '../../webhooks/events.ts';
import { auditDetails } from '../../writing/audit-details.ts';
import { describeChange, type PendingView, pendingView } from './pending-view.ts';

export const decision = z.strictObject({
  memory_id: field.id('The number that pending_changes shows as #id.'),
  ...field.space,
  decided_by: field
    .name()
    .optional()
    .describe('A note, such as the name of the person. The caller is recorded anyway.'),
});

export interface Decided {
  /** The proposal that was named, then those decided with it. */
  decided: PendingView[];
  /** What approval did. */
  changes: Change[];
  decided_by: string;
  note: string | null;
}

export function decide(call: Call, args: z.output<typeof decision>, outcome: 'approve' | 'reject'): Promise<Decided> {
  const { caller, now } = call;
  return call.write(async (tx) => {
    const space = lockSpace(tx, spaceOf(call, args));
    const [state, waiting] = await Promise.all([space.state, factsWaitingWith(space, args.memory_id)]);
    const slots = waiting.map((fact) => ({ ...fact, replaces: null, targets: [fact.id, ...fact.replaces] }));
    const known = await factsTouchedBy(space, slots);
    const draft = new Draft(known, now);

    const named = draft.waiting().find(({ id }) => id === args.memory_id);
    if (!state || !named) {
      throw invalid(
        `#${args.memory_id} is not awaiting approval. It may have been decided, or the value that it would replace has changed since. See pending_changes.`,
      );
    }
    if (named.principal === caller.id && caller.role !== 'admin') {
      throw denied(
        'only an admin may decide its own proposal. Ask another member, or withdraw it with forget and its message_id.',
      );
    }

    const proposals = decidedWith(named, draft.waiting());
    const reviewer = { principal: caller.id, note: args.decided_by ?? null };
    const changes = outcome === 'approve' ? approve(draft, proposals, reviewer) : [];
    if (outcome === 'reject') reject(draft, proposals, reviewer);
    const writes = draft.writes();
    saveFacts(space, state, writes, { slots: slotsOf(call.services, call.tenant) });
    announceWrites(space, state, writes, call.sweeps);
    call.note({ ...auditDetails(changes), facts: proposals.map(({ id }) => id) });
    countActions(call, tx, changes);
    const decided = [named, ...proposals.filter((fact) => fact !== named)].map((fact) => pendingView(fact, known));
    return { decided, changes, decided_by: caller.id, note: reviewer.note };
  });
}

export function renderDecision(verb: string, { decided: [named, ...others] }: Decided): string {
  return lines(
    named && `${verb} #${named.id}: ${describeChange(named)}`,
    others.length > 0 && `${verb} with it, from the same message:`,
    bullets(others.map((other) => `#${other.id} ${describeChange(other)}`)),
  );
}
