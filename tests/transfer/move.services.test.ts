import { expect, onTestFinished, test } from 'vitest';
import { type Environment, run } from '../support/commands.ts';
import { newStore } from '../support/store.ts';
import { emptyStore } from '../support/suite.ts';
import { scratchFile } from './files.ts';

test('the default tenant moves from an embedded store to Postgres', async () => {
  const embedded = await newStore();
  onTestFinished(embedded.remove);
  const [laptop, postgres] = [{ ...embedded.env, VAYL_EMBEDDER: 'none' }, await emptyStore()];
  const call = async (env: Environment, tool: string, args = {}) =>
    (await run('vayl', ['call', tool, JSON.stringify(args)], env)).stdout;
  for (const value of ['Redux', 'Zustand']) await call(laptop, 'remember', { facts: [{ subject: 'state', value }] });
  await call(laptop, 'attest', { subject: 'state' });

  const path = scratchFile('laptop.jsonl');
  await run('vayl', ['export', path], laptop);
  expect(await run('vayl', ['import', path], postgres)).toMatchObject({ code: 0 });

  const history = await call(postgres, 'history', { subject: 'state' });
  expect(history).toMatch(/Redux.*Zustand/s);
  expect(history).toBe(await call(laptop, 'history', { subject: 'state' }));
  expect(await call(postgres, 'recall', { question: 'state?' })).toContain('Zustand');
  expect(await call(postgres, 'verify_receipt', { receipt_id: 1 })).toMatch('✓ VALID');
  expect(await call(postgres, 'verify_audit')).toMatch('INTACT');
});
