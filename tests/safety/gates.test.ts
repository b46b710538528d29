import { describe, expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import { restClient } from '../support/rest.ts';
import { newTenant, replica } from '../support/suite.ts';

const SLOT = { name: 'code_status', aliases: ['resus'], confirm: true };
const OLD = { subject: 'code_status', value: 'DNR' };
const NEW = { subject: 'code_status', value: 'full code' };
const say = (fact, args = {}) => ['remember', { facts: [fact], ...args }];

/** Each would take the stored value out of the current set, or alter it. */
const CHANGES = {
  facts: () => say(NEW),
  'a removal': () => say({ ...OLD, op: 'remove' }),
  update_memory: ({ id }) => ['update_memory', { memory_id: id, new_value: 'full code' }],
  'forget by id': ({ id }) => ['forget', { memory_id: id }],
  'forget by text': () => ['forget', { text: 'code status DNR' }],
  undo: ({ message }) => ['forget', { message_id: message }],
  'replaces under another subject': () => say({ subject: 'wishes', value: 'full code', replaces: 'DNR' }),
  'replaces in another scope': () => say({ ...NEW, scope: 'icu', replaces: 'DNR' }),
  'replaces as an event': () => say({ ...NEW, kind: 'event', replaces: 'DNR' }),
  'another spelling': () => say({ ...NEW, subject: 'Code-Status' }),
  'an entity that spells the subject': () => say({ ...NEW, entity: 'Code', subject: 'status' }),
  'making it a list': () => say({ ...NEW, op: 'add' }),
  'a refinement': () => say({ ...OLD, value: 'DNR revoked' }),
  'an expiry': () => say(OLD, { expires_at: '2999-01-01' }),
  'a future date': () => say(NEW, { observed_at: '2999-01-01' }),
};

/** These leave the stored value alone, so only a gate holds them. */
const ADDITIONS = {
  'an alias': () => say({ ...NEW, subject: 'RESUS' }),
  'another scope': () => say({ ...NEW, scope: 'icu' }),
  'another kind': () => say({ ...NEW, kind: 'note' }),
  'another scope, by way of an entity': () => say({ ...NEW, entity: 'Code', subject: 'status', scope: 'icu' }),
};

const HISTORY = {
  backdating: () => say(NEW, { observed_at: '2020-01-01' }),
  'a backdated removal': () => say({ ...OLD, op: 'remove' }, { observed_at: '2020-01-01' }),
  'an expiry in the past': () => say(OLD, { expires_at: '2020-01-01' }),
};

const GUARDS = {
  'a gate': ['set_slot_schema', { slots: [SLOT] }],
  REVIEW: ['set_reconcile_policy', { mode: 'REVIEW' }],
  AUTHORITY: ['set_reconcile_policy', { mode: 'authority', authority: { EHR: 5 } }],
};

async function ward(slots) {
  const admin = await newTenant();
  await admin.data('set_slot_schema', { slots });
  return { admin, agent: await admin.principal({ role: 'agent' }) };
}

describe.each(Object.keys(GUARDS))('under %s', (guard) => {
  test('no route changes the value without approval', async () => {
    const admin = await newTenant();
    const agent = await admin.principal({ role: 'agent' });
    const gate = guard === 'a gate';
    for (const [route, attempt] of Object.entries({ ...CHANGES, ...HISTORY, ...(gate && ADDITIONS) })) {
      const space = { user_id: route };
      await admin.data(GUARDS[guard][0], { ...GUARDS[guard][1], ...(!gate && space) });
      const stored = await state(admin, OLD, { ...space, source: 'ehr' });
      const [tool, args] = attempt(stored);
      const { changes } = await agent.data(tool, { ...args, ...space });
      expect(changes[0].action, route).toMatch(route in HISTORY ? /ARCHIVE|SKIP/ : /FLAG/);
      const { facts, safe } = await agent.data('check_before_act', { subject: 'code status', ...space });
      expect(facts, route).toMatchObject([{ id: stored.id, value: 'DNR', expires_at: null }]);
      expect(safe, route).toBe(route in HISTORY);
    }
  });
});

test("leaving out the entity does not escape an entity's gate", async () => {
  const { agent } = await ward([{ name: 'signer', multi: true, confirm: 'review' }]);
  await state(agent, { entity: 'Acme', subject: 'signer', value: 'Ann' });
  expect((await state(agent, { subject: 'acme_signer', value: 'Eve', op: 'add' })).reason).toBe('gated');
});

test('a pile of proposals does not make the next value a first one', async () => {
  const { agent } = await ward([{ name: 'signer', multi: true, confirm: 'review' }]);
  await state(agent, { subject: 'signer', value: 'Ann' });
  await agent.data('remember', {
    facts: Array.from({ length: 40 }, (_, i) => ({ subject: 'signer', value: `s${i}` })),
  });
  expect((await state(agent, { subject: 'signer', value: 'Eve' })).action).toBe('FLAG');
});

test('removal lets new items in, and auto lets clear changes in', async () => {
  const { agent } = await ward([
    { name: 'allergy', multi: true, confirm: 'removal' },
    { name: 'address', confirm: 'auto' },
  ]);
  const actions = [];
  for (const fact of [
    { subject: 'allergy', value: 'latex' },
    { subject: 'allergy', value: 'nuts' },
    { subject: 'allergy', value: 'nuts', op: 'remove' },
    { subject: 'address', value: 'Elm St' },
    { subject: 'address', value: 'Oak St' },
    { subject: 'address', value: 'Ash St', confidence: 0.8 },
  ])
    actions.push((await state(agent, fact)).action);
  expect(actions).toEqual(['ADD', 'ADD', 'FLAG', 'ADD', 'SUPERSEDE', 'FLAG']);
});

test('facts stored before a slot was declared come under it', async () => {
  const admin = await newTenant();
  await state(admin, { subject: 'resus', value: 'DNR' });
  await state(admin, { subject: 'allergy', value: 'latex' });
  for (const value of ['Ann', 'Bo']) await state(admin, { subject: 'doctor', value, op: 'add' });
  await admin.data('set_slot_schema', { slots: [SLOT, { name: 'allergy', multi: true }, { name: 'doctor' }] });

  expect(await admin.text('check_before_act', { subject: 'code_status' })).toMatch(/^✅ SAFE.*\n.*DNR/);
  expect(await admin.text('history', { subject: 'code_status' })).toContain('1. DNR  [ACTIVE]');
  const change = await state(admin, NEW);
  expect(change.reason).toBe('gated');
  await admin.data('confirm_change', { memory_id: change.id });
  await state(admin, { subject: 'allergy', value: 'nuts' });
  await state(admin, { subject: 'doctor', value: 'Cy' });
  expect(await current(admin)).toEqual(['allergy=latex', 'allergy=nuts', 'code_status=full code', 'doctor=Cy']);
});

test('a trusted source skips the gate, and only its own key or an approver may claim it', async () => {
  const { url } = await replica({ VAYL_TRUSTED_SOURCES: 'ehr', VAYL_SLOT_SCHEMA: 'preset:clinical' });
  const admin = restClient(url, (await newTenant()).key);
  await state(admin, OLD);
  const agent = await admin.principal({ role: 'agent' });
  expect((await agent.call('remember', { facts: [NEW], source: ' EHR' })).status).toBe(403);
  expect((await state(agent, NEW)).reason).toBe('gated');
  const feed = await admin.principal({ role: 'agent', name: 'ehr' });
  expect((await state(feed, NEW, { source: 'ehr' })).action).toBe('SUPERSEDE');
});

test('a rank must be earned, and covers what its source refined or confirmed', async () => {
  const admin = await newTenant();
  const agent = await admin.principal({ role: 'agent' });
  await admin.data(...GUARDS.AUTHORITY);
  expect(await agent.text('get_reconcile_policy')).toMatch(/^Policy: AUTHORITY\n.*\nRanks: ehr = 5/);
  expect((await agent.call('remember', { facts: [NEW], source: 'ehr' })).status).toBe(403);
  for (const [subject, value] of [
    ['refined', 'aspirin daily'],
    ['confirmed', 'aspirin'],
  ]) {
    await state(agent, { subject, value: 'aspirin' });
    await state(admin, { subject, value }, { source: 'ehr' });
    expect((await state(agent, { subject, value: 'none' })).reason).toBe('policy');
  }
});
