import { expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import { dumpTenant } from '../support/sql.ts';
import { newTenant, ownServer } from '../support/suite.ts';

test('with encryption off, no table holds an erased value; the other facts survive and all still verifies', async () => {
  const server = await ownServer({ VAYL_ENCRYPT: 'off' });
  const clinic = await server.operator.newTenant();
  const [first, second] = ['zqmarkerone', 'zqmarkertwo'];
  const traces = async (): Promise<string[]> => {
    const spellings = new RegExp(`zqmarker|${Buffer.from('zqmarker').toString('hex')}`);
    const dump = await dumpTenant(server.env, clinic.tenant);
    return dump.filter(({ rows }) => spellings.test(rows)).map(({ table }) => table);
  };

  const message = {
    text: `My diagnosis is ${first} and my ward is Birch`,
    facts: [
      { subject: 'diagnosis', value: first },
      { subject: 'ward', value: 'Birch' },
      { subject: 'note', kind: 'note', value: `Worried about ${first}` },
    ],
    metadata: { reason: `admitted for ${first}`, floor: 2 },
    idempotency_key: 'admission',
  };
  await clinic.data('remember', message);
  await clinic.data('remember', { text: `What if it is not ${first}?`, conversation_id: 'c1' });
  await state(clinic, { subject: 'diagnosis', value: second });
  await clinic.data('recall', { question: `Is the diagnosis ${second}?` });
  await clinic.data('recall', { question: `${first}?` });
  await clinic.data('attest', { subject: 'diagnosis' });
  await clinic.data('record_decision', { action_summary: `Treat ${second}`, question: 'Which diagnosis and ward?' });
  expect(await traces()).toEqual(expect.arrayContaining(['vayl.facts', 'vayl.messages', 'vayl.receipts']));

  expect(await clinic.text('delete', { subject: 'diagnosis' })).toMatch(
    /^Erased 3 record\(s\) for 'diagnosis'.*signed erasure receipt #2/,
  );
  await clinic.data('remember', message);
  expect(await traces()).toEqual([]);
  expect(await current(clinic)).toEqual(['ward=Birch']);
  expect((await clinic.data('list_memories', { filter: { floor: 2 } })).facts).toHaveLength(1);
  expect(await clinic.text('recall', { question: 'Which ward?' })).toContain('Birch');
  expect(await clinic.text('explain_decision', { decision_id: 1 })).toMatch(/ward = Birch.*erased since.*✓ VALID/s);
  for (const receipt_id of [1, 2]) expect(await clinic.text('verify_receipt', { receipt_id })).toMatch(/^✓ VALID/);
  expect(await clinic.text('verify_audit')).toMatch(/^✓ Audit chain INTACT/);
});

test('another subject with the same value is kept, and the reply points to it', async () => {
  const team = await newTenant();
  await state(team, { subject: 'billing_database', value: 'Postgres' });
  const kept = await state(team, { subject: 'search_database', value: 'Postgres' }, { metadata: { on: 'Postgres' } });
  expect(await team.text('delete', { subject: 'Billing database' })).toContain(`were kept: #${kept.id}`);
  expect((await team.data('list_memories')).facts).toMatchObject([{ id: kept.id, metadata: { on: 'Postgres' } }]);
  expect(await team.text('delete', { subject: 'billing_database' })).toBe("No records found for 'billing_database'.");
});

test('history that a subject took over under another name goes with it, and ids are not reused', async () => {
  const team = await newTenant();
  await state(team, { subject: 'city', value: 'Lyon' });
  const moved = await state(team, { subject: 'home_town', value: 'Nantes', replaces: 'Lyon' });
  await team.data('delete', { subject: 'home_town' });
  expect(await team.text('export_memory')).not.toMatch(/Lyon|Nantes/);
  expect((await state(team, { subject: 'home_town', value: 'Brest' })).id).toBeGreaterThan(moved.id);
});

test('in a large space, every quote is found, however far from the erased fact', async () => {
  const server = await ownServer({ VAYL_EMBEDDER: 'none' });
  const team = await server.operator.newTenant();
  await state(team, { subject: 'diagnosis', value: 'zqmarker' });
  const kept: number[] = [];
  for (let from = 0; from < 1200; from += 200) {
    const facts = Array.from({ length: 200 }, (_, n) => ({ subject: `chart_${from + n}`, value: 'has zqmarker' }));
    const { changes } = await team.data('remember', { facts });
    kept.push(...changes.map(({ id }) => id));
  }
  await state(team, { subject: 'diagnosis', value: 'recovered' });
  expect(await team.data('delete', { subject: 'diagnosis' })).toMatchObject({ erased: 2, still_mentioned_in: kept });
});
