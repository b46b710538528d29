import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { current, state } from '../support/memory.ts';
import { PATIENTLY } from '../support/patience.ts';
import { restClient } from '../support/rest.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { dumpTenant, restoreTenant } from '../support/sql.ts';
import { newTenant, replica, shared } from '../support/suite.ts';

const [ada, bo] = [{ user_id: 'ada' }, { user_id: 'bo' }];
const numbered = (count: number) => Array.from({ length: count }, (_, n) => ({ subject: `item_${n}`, value: `v${n}` }));

let shop: Awaited<ReturnType<typeof newTenant>>;
beforeEach(async () => {
  shop = await newTenant();
});

async function rowsIn(...tables: string[]) {
  const dump = await dumpTenant(shared.env, shop.tenant);
  return tables.map((name) => JSON.parse(dump.find(({ table }) => table === `vayl.${name}`)?.rows ?? ''));
}

test("erasing a user takes every space, index row and key of theirs, and nothing of anyone else's", async () => {
  await shop.data('remember', { facts: numbered(5), ...bo });
  const tables = ['facts', 'messages', 'postings', 'vectors', 'spaces'];
  const before = await rowsIn(...tables);
  await shop.data('remember', { facts: numbered(200), ...ada });
  await shop.data('remember', { facts: numbered(50), ...ada, agent_id: 'support' });

  expect(await shop.text('delete_all', ada)).toMatch(/^Erased all memory for 'ada' \(250 record\(s\).*receipt #1/);
  expect((await rowsIn(...tables)).map((rows) => rows.length)).toEqual(before.map((rows) => rows.length));
  expect((await rowsIn('users'))[0].filter(({ key }: { key: unknown }) => key !== null)).toHaveLength(1);
  expect(await current(shop, bo)).toHaveLength(5);
  const { valid, receipt } = await shop.data('verify_receipt', { receipt_id: 1 });
  expect([valid, receipt.payload.counts]).toMatchObject([true, { facts: 250, messages: 2 }]);
  expect(await shop.text('audit_log')).not.toMatch(/\bada\b/);
  expect(await shop.text('verify_audit')).toContain('INTACT');
});

test('a space of thousands of facts is erased whole', async () => {
  const withoutEmbedder = restClient((await replica()).url, shop.key);
  for (let batch = 0; batch < 11; batch++) {
    await withoutEmbedder.data('remember', {
      facts: numbered(200).map((fact) => ({ ...fact, entity: `shelf ${batch}` })),
    });
  }
  expect((await shop.data('delete_all', { user_id: 'default' })).erased).toBe(2200);
  expect(await rowsIn('facts', 'postings', 'vectors')).toEqual([[], [], []]);
});

test('naming an agent erases only that space, and a blank user erases nothing', async () => {
  await state(shop, { subject: 'plan', value: 'pro' });
  await state(shop, { subject: 'plan', value: 'free' }, { agent_id: 'sales' });
  for (const user_id of ['', null, undefined]) expect((await shop.call('delete_all', { user_id })).status).toBe(422);
  await shop.data('delete_all', { user_id: 'default', agent_id: 'sales' });
  expect([await current(shop), await current(shop, { agent_id: 'sales' })]).toEqual([['plan=pro'], []]);
});

test('a write that waits on the model while its user is erased stores nothing', async () => {
  const { promise: held, resolve: answer } = Promise.withResolvers<void>();
  const model = await startScriptedModel(async () => {
    await held;
    return { json: { facts: [{ subject: 'city', value: 'Lyon' }] } };
  });
  onTestFinished(model.close);
  const { url } = await replica({ LLM_PROVIDER: 'openai', OPENAI_BASE_URL: model.openaiUrl, OPENAI_API_KEY: 'k' });
  const writing = restClient(url, shop.key).call('remember', { text: 'I live in Lyon', ...ada });
  await vi.waitUntil(() => model.requests.length > 0, PATIENTLY);
  await shop.data('delete_all', ada);
  answer();
  expect((await writing).text).toMatch(/^Not stored: an erasure/);
  expect(await current(shop, ada)).toEqual([]);
  await state(shop, { subject: 'city', value: 'Brest' }, ada);
  expect(await current(shop, ada)).toEqual(['city=Brest']);
});

test('erasures of one user at once all succeed', async () => {
  await shop.data('remember', { facts: numbered(4), ...ada });
  await Promise.all(numbered(4).map(({ subject }) => shop.data('delete', { subject, ...ada })));
  expect(await current(shop, ada)).toEqual([]);
  expect((await rowsIn('spaces'))[0]).toMatchObject([{ live_facts: 0, live_terms: 0 }]);
});

test('after a restore, replaying the receipts erases the same data again and spares what came later', async () => {
  await shop.data('remember', { facts: numbered(3), ...ada });
  await shop.data('remember', { facts: numbered(2), ...bo });
  await state(shop, { subject: 'plan', value: 'pro' });
  const backup = await dumpTenant(shared.env, shop.tenant);
  await shop.data('delete_all', ada);
  await shop.data('delete_all', { user_id: 'default' });
  await shop.data('delete', { subject: 'item_0', ...bo });
  const exported = JSON.parse(await shop.text('export_erasure_receipts'));

  await restoreTenant(shared.env, shop.tenant, backup);
  expect(await current(shop, ada)).toHaveLength(3);
  await state(shop, { subject: 'seats', value: '12' });
  await state(shop, { subject: 'item_0', value: 'new' }, bo);
  expect((await shop.data('replay_erasure_receipts', exported)).counts.facts).toBe(5);
  expect(await shop.text('replay_erasure_receipts', exported)).toContain('Nothing that they erased had come back');
  expect(await Promise.all([ada, bo, {}].map((user) => current(shop, user)))).toEqual([
    [],
    ['item_0=new', 'item_1=v1'],
    ['seats=12'],
  ]);
});

test('a receipt that was altered, or is from another tenant, erases nothing', async () => {
  await shop.data('delete_all', ada);
  await state(shop, { subject: 'plan', value: 'pro' }, ada);
  const { receipts } = await shop.data('export_erasure_receipts');
  expect((await (await newTenant()).call('replay_erasure_receipts', { receipts })).status).toBe(422);
  receipts[0].payload.until += 3_600_000;
  expect((await shop.call('replay_erasure_receipts', { receipts })).status).toBe(422);
  expect(await current(shop, ada)).toEqual(['plan=pro']);
});

test('an export holds every record of every space once, over as many pages as it takes', async () => {
  await shop.data('remember', { text: 'A long list', facts: numbered(200), ...ada });
  await state(shop, { subject: 'item_0', value: 'changed' }, ada);
  await state(shop, { subject: 'plan', value: 'pro' }, { ...ada, run_id: 'r1' });
  await state(shop, { subject: 'plan', value: 'not hers' }, bo);
  await shop.data('attest', { subject: 'item_0', ...ada });
  await shop.data('record_decision', { action_summary: 'Upsell', question: 'Which plan?', ...ada, run_id: 'r1' });
  await shop.data('delete', { subject: 'item_9', ...ada });

  const pages = [JSON.parse(await shop.text('export_memory', ada))];
  while (!pages.at(-1).complete)
    pages.push(await shop.data('export_memory', { ...ada, cursor: pages.at(-1).next_cursor }));
  const all = (kind: string) => pages.flatMap((page) => page[kind]);
  expect(pages.length).toBeGreaterThan(1);
  expect(['facts', 'messages', 'decisions', 'attestations', 'receipts'].map((kind) => all(kind).length)).toEqual([
    201, 3, 1, 1, 1,
  ]);
  expect(new Set(all('facts').map(({ id }) => id)).size).toBe(201);
  expect(all('audit').map(({ action }) => action)).toContain('record_decision');
  expect((await shop.call('export_memory', { ...bo, cursor: pages[0].next_cursor })).status).toBe(422);
  expect(JSON.stringify(pages)).not.toContain('not hers');
  expect((await shop.data('export_memory', { ...ada, run_id: 'r1' })).facts).toMatchObject([{ value: 'pro' }]);
});

test('a record that is larger than a page is exported in parts that join up, or whole if asked', async () => {
  await shop.data('remember', { ...ada, text: '发布 "窗口" 👩‍👩‍👧\n'.repeat(4000), verbatim: true });
  await state(shop, { subject: 'city', value: 'Oslo' }, ada);
  const facts = async (args: object) => {
    const pages = [await shop.data('export_memory', { ...ada, ...args })];
    while (!pages.at(-1).complete)
      pages.push(await shop.data('export_memory', { ...ada, ...args, cursor: pages.at(-1).next_cursor }));
    return pages.flatMap((page) => page.facts);
  };
  const [note, city] = await facts({ whole_records: true });
  const parts = await facts({});
  expect(parts.pop()).toEqual(city);
  expect(parts.at(-1)).toMatchObject({ id: note.id, part: parts.length, parts: parts.length });
  expect(JSON.parse(parts.map(({ json }) => json).join(''))).toEqual(note);
});

test("a write that stores nothing does not bring an erased user's name back", async () => {
  const { id } = await state(shop, { subject: 'city', value: 'Oslo' }, ada);
  await shop.data('delete_all', ada);
  await shop.data('forget', { ...ada, memory_id: id });
  await state(shop, { subject: 'city', value: 'Oslo', op: 'remove' }, ada);
  expect((await shop.data('search_tenant_records', { types: ['customer'] })).records).toEqual([]);
  expect(await shop.text('audit_log')).not.toMatch(/\bada\b/);
});

test("a reviewer's note is exported, and goes with a value that it quotes", async () => {
  await state(shop, { subject: 'diagnosis', value: 'lupus' }, ada);
  await state(shop, { subject: 'clinic', value: 'North' }, ada);
  const { id } = await state(shop, { subject: 'clinic', value: 'South', confidence: 0.3 }, ada);
  await shop.data('reject_change', { ...ada, memory_id: id, decided_by: 'Dr Lee: no lupus care there' });
  const review = async () => (await shop.data('export_memory', ada)).facts.at(-1).review;
  expect(await review()).toMatchObject({ approved: false, principal: shop.id, note: 'Dr Lee: no lupus care there' });

  await shop.data('delete', { ...ada, subject: 'diagnosis' });
  expect(await review()).toMatchObject({ approved: false, note: null });
});
