import { beforeEach, expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import { dumpTenant, restoreTenant, tamper } from '../support/sql.ts';
import { newTenant, shared } from '../support/suite.ts';

let clinic: Awaited<ReturnType<typeof newTenant>>;
const inSql = (statements: string) => tamper(shared.env, clinic.tenant, statements);

beforeEach(async () => {
  clinic = await newTenant();
  for (const value of ['1', '2', '3', '4', '5']) await state(clinic, { subject: 'dose', value });
  expect(await clinic.text('verify_audit')).toMatch(/^✓ Audit chain INTACT/);
});

const copyOfEntry = (seq: string, at = 'at'): string => `insert into vayl.audit
  select tenant, gen_random_uuid(), ${at}, 'delete_all', outcome, principal, user_id, space, detail, mac, ${seq}
  from vayl.audit where $own and seq = 1`;

test.each([
  ['an edited entry', "update vayl.audit set principal = 'someone_else' where $own and seq = 3", 3],
  ['an edited detail', `update vayl.audit set detail = 'null' where $own and seq = 2`, 2],
  ['an impossible time', "update vayl.audit set at = 'infinity' where $own and seq = 2", 2],
  ['a removed entry', 'delete from vayl.audit where $own and seq = 2', 2],
  ['a removed beginning', 'delete from vayl.audit where $own and seq < 2', 0],
  ['a removed end', 'delete from vayl.audit where $own and seq >= 4', 4],
  ['a swap of two entries', 'update vayl.audit set seq = 5 - seq where $own and seq in (2, 3)', 2],
  ['an entry forged into a taken place', copyOfEntry('3'), 3],
  ['an entry forged ahead of the sealer', copyOfEntry('900'), 900],
  ['an edited checkpoint', "update vayl.audit_heads set checkpoint = 'x' || checkpoint where $own", 0],
  ['a removed tree', 'delete from vayl.audit_tiles where $own', 0],
])('%s is reported with its position', async (_, statement, seq) => {
  await inSql(statement);
  expect(await clinic.text('verify_audit')).toContain(`⚠ Audit chain BROKEN at seq ${seq}:`);
  expect((await clinic.call('audit_log')).status).toBe(200);
});

test.each(['at', "'infinity'"])('a forged row (time %s) is never sealed as good, and sealing goes on', async (at) => {
  await inSql(copyOfEntry('null', at));
  const verdict = await clinic.data('verify_audit');
  expect(verdict).toMatchObject({ intact: false, reason: expect.stringContaining('forged') });
  const { entries } = await clinic.data('audit_log');
  expect(entries.filter((entry: { authentic: boolean }) => !entry.authentic)).toMatchObject([{ seq: verdict.seq }]);

  const { receipt_id } = await clinic.data('attest', { subject: 'dose' });
  expect(await clinic.text('verify_receipt', { receipt_id })).toMatch(/^✓ VALID/);
  await inSql("delete from vayl.audit where $own and action = 'delete_all'");
  expect(await clinic.data('verify_audit')).toMatchObject({ intact: false, seq: verdict.seq });
});

test('a rewritten tree is never signed', async () => {
  await inSql('update vayl.audit_tiles set hashes = sha256(hashes) || substring(hashes from 33) where $own');
  expect((await clinic.call('audit_checkpoint')).text).toContain('tampered');
  const { receipt_id } = await clinic.data('attest', { subject: 'dose' });
  expect(await clinic.text('verify_receipt', { receipt_id })).toMatch(/^⚠ INVALID/);
});

test('a rollback shows against a checkpoint that was kept outside', async () => {
  const backup = await dumpTenant(shared.env, clinic.tenant);
  for (const value of ['6', '7', '8']) await state(clinic, { subject: 'dose', value });
  const { checkpoint } = await clinic.data('verify_audit');
  expect(await clinic.text('verify_audit', { checkpoint })).toContain('INTACT');

  await restoreTenant(shared.env, clinic.tenant, backup);
  expect(await clinic.text('verify_audit', { checkpoint })).toMatch(/BROKEN.*cut short/);
  for (let calls = 0; calls < 5; calls++) expect(await clinic.text('verify_audit')).toContain('INTACT');
  expect(await clinic.text('verify_audit', { checkpoint })).toMatch(/BROKEN.*rolled back/);
  expect((await clinic.call('audit_checkpoint', { checkpoint })).text).toContain('rolled back');
});

test.each([
  ['its payload', `update vayl.receipts set payload = jsonb_set(payload, '{principal}', '"other"') where $own`],
  ['its text', 'update vayl.receipts set openings = sha256(openings) where $own'],
  ['its audit entry', "delete from vayl.audit where $own and action = 'attest'"],
])('a receipt is invalid once %s is tampered with', async (_, statement) => {
  const { receipt_id } = await clinic.data('attest', { subject: 'dose' });
  await inSql(statement);
  expect(await clinic.text('verify_receipt', { receipt_id })).toMatch(/^⚠ INVALID/);
});
