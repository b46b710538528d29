import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { run } from '../support/commands.ts';
import { state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant } from '../support/suite.ts';

let bank: RestClient;
let key: string;
let older: string;
let log: string;
let kept: { note: string; file: string };

async function exportLog(): Promise<string> {
  const pages: string[] = [];
  for (let cursor: string | null = '0'; cursor !== null;) {
    const page: Awaited<ReturnType<RestClient['call']>> = await bank.call('export_audit_log', { cursor, limit: 10 });
    pages.push(page.text);
    cursor = (page.data as { next_cursor: string | null }).next_cursor;
  }
  return pages.join('\n');
}

async function verify(input: string, ...options: string[]): Promise<string> {
  const { code, stdout, stderr } = await run('vayl', ['verify', '-', '--key', key, ...options], {}, input);
  return `${code} ${stdout}${stderr}`;
}

beforeAll(async () => {
  bank = await newTenant();
  [, key = ''] = (await bank.text('export_public_key')).split('\n');
  for (let n = 0; n < 12; n++) await state(bank, { subject: 'credit_limit', value: `${n}000 EUR` });
  older = await exportLog();
  await bank.data('attest', { subject: 'credit_limit' });
  const folder = await mkdtemp(join(tmpdir(), 'vayl-test-'));
  kept = { note: await bank.text('audit_checkpoint'), file: join(folder, 'checkpoint') };
  await writeFile(kept.file, kept.note);
  log = await exportLog();
  return () => rm(folder, { recursive: true });
});

test('an exported log verifies with only the public key, and holds no memory text', async () => {
  expect(await verify(log, '--checkpoint', kept.file)).toMatch(/^0 ✓ Audit chain INTACT/);
  expect(log).not.toMatch(/credit|EUR|default/);
});

test.each([
  ['an edited line', () => log.replace(/(?<="seq":4,.*)"remember"/, '"recall"'), 'seq 4'],
  ['a dropped line', () => log.replace(/\{"seq":4,.*\n/, ''), 'seq 4'],
  ['an entry passed off as purged', () => log.replace(/,"entry":.*/, '}'), 'seq 0'],
  ['a missing end', () => log.slice(0, log.lastIndexOf('\n')), 'does not end in a checkpoint'],
  ['an older export', () => older, 'cut short'],
])('a log with %s fails', async (_, altered, reason) => {
  expect(await verify(altered(), '--checkpoint', kept.file)).toMatch(new RegExp(`^1 ⚠ Audit chain BROKEN.*${reason}`));
});

test('a receipt verifies with its inclusion proof, and fails once its value or its place is changed', async () => {
  const receipt = JSON.stringify(await bank.data('verify_receipt', { receipt_id: 1 }), null, 2);
  expect(await verify(receipt)).toMatch(/^0 ✓ VALID: attestation #1 .* in the audit log at seq \d+/);
  expect(await verify(receipt.replace('11000 EUR', '99000 EUR'))).toMatch(/^1 ⚠ INVALID.*not what was signed/);
  expect(await verify(receipt.replace(/"seq": \d+/, '"seq": 0'))).toMatch(/^1 ⚠ INVALID.*does not hold its entry/);
});

test('a later checkpoint proves that it extends an earlier one', async () => {
  const later = await bank.data('audit_checkpoint', { checkpoint: kept.note });
  expect(await verify(JSON.stringify(later), '--checkpoint', kept.file)).toMatch(/^0 ✓ VALID.*extends/);
  expect(await verify(JSON.stringify({ ...later, consistency: [] }), '--checkpoint', kept.file)).toMatch(/^1 ⚠/);
});

test('a log, a receipt and a checkpoint verify as Windows saves them', async () => {
  const saved = (text: string): string => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const receipt = JSON.stringify(await bank.data('verify_receipt', { receipt_id: 1 }), null, 2);
  await writeFile(`${kept.file}.txt`, saved(kept.note));
  expect(await verify(saved(log), '--checkpoint', `${kept.file}.txt`)).toMatch(/^0 ✓ Audit chain INTACT/);
  expect(await verify(saved(receipt))).toMatch(/^0 ✓ VALID: attestation #1/);
  expect(await verify(saved(kept.note))).toMatch(/^0 ✓ VALID: a checkpoint/);
});

test('a file that cannot be checked is told why', async () => {
  expect(await verify('{"checkpoint": "",}')).toMatch(/^1 ⚠ INVALID: this is neither JSON/);
  expect(await verify('{"payload": {}}')).toMatch(/^1 ⚠ INVALID: this JSON is not a receipt/);
});

test("another tenant's key verifies nothing", async () => {
  const other = await newTenant();
  expect(await verify(log, '--key', (await other.data('export_public_key')).public_key)).toMatch(/^1 ⚠/);
  expect((await other.call('verify_audit', { checkpoint: kept.note })).status).toBe(422);
});
