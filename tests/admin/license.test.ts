import { execFile } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../support/commands.ts';
import { restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { newTenant, ownServer, shared } from '../support/suite.ts';

/** The two settings that the vendor's script prints, under a new vendor key. */
async function issue(...options: string[]): Promise<Record<string, string>> {
  const folder = await mkdtemp(join(tmpdir(), 'vayl-vendor-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const key = join(folder, 'vendor.pem');
  await writeFile(key, generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }));
  const script = ['scripts/issue-license.ts', '--key', key, '--to', 'Acme', ...options];
  const { stdout } = await promisify(execFile)(process.execPath, script);
  return Object.fromEntries(stdout.split('\n', 2).map((line) => line.split('=')));
}

test('with no vendor key the edition is community, with sign-in and no cap', async () => {
  const { data, text } = await (await newTenant()).call('license_status');
  expect(data).toMatchObject({ edition: 'community', seats: null, features: ['sso'], seats_used: 1 });
  expect(text).toContain('Edition: community');
});

test('a licence caps seats across replicas, and losing it locks nobody out', async () => {
  const one = await ownServer(await issue('--seats', '5'));
  const two = await startServer(one.env, one.key);
  onTestFinished(async () => void (await two.stop()));
  expect(await (await fetch(`${one.url}/metrics`)).text()).toContain(
    'vayl_license_edition_info{edition="enterprise"} 1',
  );

  const free = 5 - (await one.operator.data('license_status')).seats_used;
  const replies = await Promise.all(
    Array.from({ length: 12 }, (_, i) =>
      restClient(i % 2 ? one.url : two.url, one.key).call('create_principal', { name: `agent ${i}` }),
    ),
  );
  const issued = replies.filter(({ status }) => status === 200);
  expect(replies.filter(({ text }) => text.includes('seat limit'))).toHaveLength(12 - free);
  expect(await one.operator.data('license_status')).toMatchObject({ licensee: 'Acme', seats: 5, seats_used: 5 });
  await one.operator.data('revoke_principal', { principal_id: issued[0]?.data.id });
  const last = await one.operator.newTenant();

  const lapsed = await startServer({ ...one.env, VAYL_LICENSE: undefined }, one.key);
  onTestFinished(async () => void (await lapsed.stop()));
  const admin = restClient(lapsed.url, last.key);
  expect(await admin.data('license_status')).toMatchObject({ edition: 'unlicensed', features: [], seats_used: 1 });
  expect((await admin.call('create_principal', { name: 'one more' })).status).toBe(403);
});

test("an expired licence, or another vendor's, is not in force and says why", async () => {
  const [expired, good] = await Promise.all([issue('--expires', '2020-01-01'), issue()]);
  const status = async (settings: object) =>
    (await run('vayl', ['call', 'license_status'], { ...shared.env, ...settings })).stdout;
  expect(await status(expired)).toMatch(/Edition: unlicensed.*expired at 2020-01-01/s);
  expect(await status({ ...expired, VAYL_LICENSE: good.VAYL_LICENSE })).toMatch(
    /Edition: unlicensed.*not a licence signed/s,
  );
});
