import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SLOTS, sequences, wholeSpace } from '../support/message-sequences.ts';
import { newTenant } from '../support/suite.ts';

const active = (facts) => facts.filter((fact) => fact.status === 'ACTIVE');
const waiting = (facts) => facts.filter((fact) => fact.status === 'FLAGGED_CONFLICT');

function brokenInvariant(step, before, after, changes): string | undefined {
  const now = new Map(active(after).map((fact) => [fact.id, fact]));
  const gone = active(before).filter(({ id }) => !now.has(id));
  const altered = active(before).filter((fact) => now.get(fact.id)?.value !== fact.value);
  const states = active(after).filter((fact) => fact.kind === 'state');
  const shares = (a, b) => a !== b && a.subject === b.subject && a.scope === b.scope;
  const observed = step.observed_at ? Date.parse(step.observed_at) : Infinity;
  const holds = {
    'a single-valued slot has one value': states.every((a) => a.list || !states.some((b) => shares(a, b))),
    'nothing is deleted': before.every(({ id }) => after.some((fact) => fact.id === id)),
    'nothing retired is revived': before.every((fact) => fact.retiredAt === null || !now.has(fact.id)),
    'nothing expired is current': active(after).every((fact) => (fact.expiresAt ?? Infinity) > Date.now()),
    'intervals run forward': after.every((fact) => (fact.validTo ?? Infinity) >= fact.validFrom),
    'a proposal waits only on current facts': waiting(after).every((fact) => fact.replaces.every((id) => now.has(id))),
    'whatever is retired is reported': gone.every(({ id }) =>
      changes.some((change) => change.retired.includes(id) || (change.action === 'REFINE' && change.id === id)),
    ),
    'events are never replaced': gone.every(
      ({ id, kind }) => kind !== 'event' || !changes.some((c) => c.action === 'SUPERSEDE' && c.retired.includes(id)),
    ),
    'a late message retires nothing newer': altered.every((fact) => fact.observedAt <= observed),
    'a propose-only source alters nothing': step.source !== 'web' || altered.length === 0,
    'only approval alters a gated slot':
      step.act === 'confirm_change' || altered.every(({ subject }) => subject !== 'code' && subject !== 'allergy'),
  };
  return Object.keys(holds).find((name) => !holds[name]);
}

test('the invariants hold after every step of any sequence', async () => {
  const property = fc.property(sequences, (steps) => {
    const space = wholeSpace();
    for (const step of steps) {
      const before = space.facts();
      const changes = space.take(step);
      expect(brokenInvariant(step, before, space.facts(), changes)).toBeUndefined();
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

const told = (changes) => changes.map((c) => [c.action, c.subject, c.value, c.reason, c.retired.length]);
const live = (space) => space.facts().filter((f) => f.retiredAt === null && (f.expiresAt ?? Infinity) > Date.now());
const listed = (facts) => facts.map((fact) => [fact.subject, fact.scope, fact.status, fact.confidence]);

test('the server, which loads only the touched facts, decides as if it had the whole space', async () => {
  const admin = await newTenant();
  await admin.data('set_slot_schema', { slots: SLOTS });

  for (const [run, steps] of (await fc.sample(sequences, { seed: 2, numRuns: 12 })).entries()) {
    const space = wholeSpace();
    const call = (tool, args = {}) => admin.data(tool, { ...args, user_id: `run ${run}` });
    const messages = [];
    for (const step of steps) {
      let reply = { changes: [] };
      if (step.facts) reply = await call('remember', step);
      else if (step.act === 'undo')
        reply = await call('forget', { message_id: messages[step.pick % (messages.length + 1)] ?? 0 });
      else {
        const { changes } = await call('pending_changes');
        if (changes.length > 0) reply = await call(step.act, { memory_id: changes[step.pick % changes.length].id });
      }
      if (reply.message_id) messages.push(reply.message_id);
      expect(told(reply.changes), `run ${run}: ${JSON.stringify(step)}`).toEqual(told(space.take(step)));
    }
    expect(listed((await call('list_memories')).facts), `run ${run}`).toEqual(listed(live(space)));
  }
});

test('messages that arrive together are decided as if one by one, and a refused one spoils no other', async () => {
  const admin = await newTenant();
  await admin.data('set_slot_schema', { slots: SLOTS });

  for (const [run, steps] of (await fc.sample(sequences, { seed: 3, numRuns: 12 })).entries()) {
    const user_id = `run ${run}`;
    // Dated, or their order would depend on when each arrived.
    const said = steps.flatMap((step) =>
      step.facts ? { ...step, observed_at: step.observed_at ?? '2023-01-01' } : [],
    );
    const [spent] = said;
    const key = { user_id, idempotency_key: user_id };
    const first = await admin.data('remember', { ...spent, ...key });
    const [replayed, refused, ...replies] = await Promise.all([
      admin.call('remember', { ...spent, ...key }),
      admin.call('remember', { ...spent, ...key, speaker: run % 2 ? 'another' : undefined }),
      ...said.map(async (step) => ({ step, ...(await admin.data('remember', { ...step, user_id })) })),
    ]);
    expect([replayed.data, refused.status]).toEqual([first, run % 2 ? 422 : 200]);

    const space = wholeSpace();
    space.take(spent);
    for (const { step, changes } of replies.sort((a, b) => a.message_id - b.message_id)) {
      expect(told(changes), `run ${run}: ${JSON.stringify(step)}`).toEqual(told(space.take(step)));
    }
    expect(listed((await admin.data('list_memories', { user_id })).facts), user_id).toEqual(listed(live(space)));
    const { entries } = await admin.data('audit_log', { user_id, limit: 100 });
    expect(entries.filter(({ action }) => action === 'remember')).toHaveLength(said.length + 3);
  }
});
