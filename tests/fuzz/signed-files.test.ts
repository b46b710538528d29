import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { fromHex, verifierOf, verifyOffline } from '@vayl/ledger';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import { newTenant, operator } from '../support/suite.ts';
import { scratchFile, tenantWithCommands } from '../transfer/files.ts';
import { sample } from './arguments.ts';
import { altered, asLines, damaged, INTERNAL } from './files.ts';

const documentsIn = (text: string): unknown[] =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('an altered log, receipt or checkpoint gets a verdict, and holds only if it says what the original said', async () => {
  const team = await newTenant();
  await state(team, { subject: 'city', value: 'Oslo' });
  const { receipt_id } = await team.data('attest', { subject: 'city' });
  const verifier = verifierOf(fromHex((await team.text('export_public_key')).split('\n')[1] ?? ''));
  const verify = async (text: string) => {
    async function* lines() {
      yield* text.split('\n');
    }
    return verifyOffline(lines(), verifier);
  };
  const originals = [
    [await team.data('verify_receipt', { receipt_id })],
    [await team.data('audit_checkpoint')],
    documentsIn(await team.text('export_audit_log')),
  ];
  const claim = ({ text }: { text: string }) => text.replace(/, and .*| \(.*|[.;] .*/s, '');
  for (const documents of originals) {
    const original = await verify(asLines(documents));
    expect(original.holds).toBe(true);
    for (const file of await sample(damaged(altered(documents).map((all) => asLines(all))), 300)) {
      const finding = await verify(String(file));
      if (finding.holds) expect.soft(claim(finding), String(file)).toBe(claim(original));
      else expect.soft(finding.text, String(file)).toMatch(/^⚠ /);
      expect.soft(finding.text, String(file)).not.toMatch(INTERNAL);
    }
  }
});

test('a tenant file that was edited and given a new digest is restored, or refused in one line with nothing left', {
  timeout: 600_000,
}, async () => {
  const team = await tenantWithCommands();
  await state(team, { subject: 'city', value: 'Oslo' });
  const path = scratchFile('tenant.jsonl');
  await team.vayl('export', path);
  const remove = () => operator.call('delete_tenant', { tenant: team.tenant, confirm: team.tenant });
  await remove();
  const [head = '', ...rows] = (await readFile(path, 'utf8')).trim().split('\n').slice(0, -1);
  const fact = rows.find((row) => row.startsWith('{"table":"facts"')) ?? '';
  const withHead = altered(JSON.parse(head)).map((other) => [JSON.stringify(other), ...rows]);
  const withFact = altered(JSON.parse(fact)).map((other) => [
    head,
    ...rows.map((row) => (row === fact ? JSON.stringify(other) : row)),
  ]);

  for (const lines of await sample(fc.oneof(withHead, withFact), 6)) {
    const body = `${lines.join('\n')}\n`;
    await writeFile(path, `${body}{"sha256":"${createHash('sha256').update(body).digest('hex')}"}\n`);
    const { code, stderr } = await team.vayl('import', path);
    expect.soft((await remove()).status === 200, stderr).toBe(code === 0);
    if (code === 0) continue;
    expect.soft(stderr).toMatch(/^vayl: .{1,400}\n$/);
    expect.soft(stderr).not.toMatch(INTERNAL);
  }
});
