import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { migrate, readMigrations } from '../../packages/db/src/connection/migrate.ts';
import type { Environment } from '../support/commands.ts';
import { current, state } from '../support/memory.ts';
import { type RestClient, restClient } from '../support/rest.ts';
import { startServer } from '../support/server.ts';
import { connected } from '../support/sql.ts';
import { emptyStore } from '../support/suite.ts';
import { FIXTURES, type Manifest, postgresMajor, startEmbedder } from './fixture.ts';

const MIGRATIONS = readMigrations(fileURLToPath(new URL('../../drizzle', import.meta.url)));
const RELEASES = readdirSync(FIXTURES).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
const ada = { user_id: 'ada' };

/** These rows are dropped with age, so they are made young again. */
const RENEW = `update vayl.actions set requested_at = now(); update vayl.deliveries set created_at = now();
  update vayl.feedback set at = now(); update vayl.questions set last_at = now()`;

async function load(release: string, env: Environment): Promise<Manifest> {
  const read = (extension: string): string => readFileSync(new URL(`${release}.${extension}`, FIXTURES), 'utf8');
  const manifest: Manifest = JSON.parse(read('json'));
  await connected(env, async (client) => {
    if (env.VAYL_DB) {
      const reason = "PGlite's Postgres must be able to open the folders that this release made";
      expect(await postgresMajor(client), reason).toBe(manifest.embeddedMajor);
    }
    await migrate(client, MIGRATIONS.slice(0, manifest.migrations));
    await client.query(`begin; set local session_replication_role = replica; ${read('sql')} ${RENEW}; commit`);
  });
  return manifest;
}

async function expectMemory(admin: RestClient): Promise<void> {
  expect
    .soft(await current(admin, ada))
    .toEqual([
      ...['allergy=latex', 'allergy=penicillin', 'car=Civic', 'city=Zürich', 'dose=5 mg'],
      ...['note=Prefers morning visits', 'visit=annual checkup'],
    ]);
  const recall = (question: string, args = {}) => admin.text('recall', { ...ada, question, ...args });
  expect.soft(await recall('Which city?')).toContain('Zürich');
  expect.soft(await recall('Which city?', { as_of: '2021-01-01' })).toContain('Lisbon');
  expect.soft(await recall('morning')).toContain('Prefers morning visits');
  expect.soft(await admin.text('history', { ...ada, subject: 'allergies' })).toContain('retracted: pollen');
  expect.soft(await admin.text('pending_changes', ada)).toContain('50 mg');
  expect.soft(await admin.data('get_reconcile_policy', ada)).toEqual({ mode: 'AUTHORITY', authority: { doctor: 5 } });
  expect.soft(await admin.data('get_slot_schema')).toMatchObject({ slots: [{ name: 'allergy', multi: true }] });
  expect.soft(await current(admin, { user_id: 'bo' })).toEqual([]);
}

async function expectProofs(admin: RestClient, checkpoint: string): Promise<void> {
  expect.soft(await admin.data('verify_audit', { checkpoint })).toMatchObject({ intact: true });
  expect.soft(await admin.text('verify_receipt', { receipt_id: 1 })).toMatch(/^✓ VALID: attestation.*Zürich/s);
  expect.soft(await admin.text('verify_receipt', { receipt_id: 2 })).toMatch(/^✓ VALID: erasure/);
  expect.soft(await admin.text('explain_decision', { ...ada, decision_id: 1 })).toMatch(/the letter.*Zürich.*✓ VALID/s);
}

async function expectWorkspace(admin: RestClient): Promise<void> {
  const transcript = await admin.text('get_conversation_transcript', { conversation_id: 'intake' });
  expect.soft(transcript).toMatch(/I live in Lisbon.*I moved to Zürich.*Your address is updated/s);
  const overview = await admin.data('get_tenant_overview');
  expect.soft(overview).toMatchObject({ open_escalations: 1, unacknowledged_escalations: 0 });
  expect.soft(await admin.text('export_memory', ada)).toContain('Is parking free?');
  expect.soft(await admin.text('list_actions')).toContain('pause_agent');
  expect.soft(await admin.text('list_feedback')).toContain('Transcripts need dates.');
  expect.soft(await admin.text('list_webhook_deliveries')).toContain('reply.sent');
}

async function expectFreshIds(admin: RestClient, operator: RestClient): Promise<void> {
  const { facts } = await admin.data('export_memory', ada);
  const added = await state(admin, { subject: 'city', value: 'Oslo' }, ada);
  expect.soft(added.action).toBe('SUPERSEDE');
  expect.soft(added.id).toBeGreaterThan(Math.max(...facts.map(({ id }: { id: number }) => id)));
  expect.soft((await admin.data('attest', { ...ada, subject: 'city' })).receipt_id).toBe(3);
  expect.soft(await current(await operator.newTenant(), ada)).toEqual([]);
}

test.each(RELEASES)('a store written by release %s opens whole', async (release) => {
  const store = await emptyStore();
  const { masterKey, keys, checkpoint } = await load(release, store);
  const server = await startServer({ ...store, VAYL_KEY: masterKey }, keys.operator);
  onTestFinished(async () => void (await server.stop()));
  const admin = restClient(server.url, keys.admin);

  const status = async (key: string, user_id: string) =>
    (await restClient(server.url, key).call('list_memories', { user_id })).status;
  const statuses = [status(keys.scoped, 'ada'), status(keys.scoped, 'bo'), status(keys.revoked, 'ada')];
  expect(await Promise.all(statuses)).toEqual([200, 403, 401]);
  await expectMemory(admin);
  await expectWorkspace(admin);

  const embedder = await startEmbedder();
  onTestFinished(embedder.close);
  const byMeaning = await startServer({ ...server.env, ...embedder.env }, keys.admin);
  const reply = await restClient(byMeaning.url, keys.admin)
    .text('recall', { ...ada, question: 'automobile' })
    .finally(byMeaning.stop);
  expect.soft(reply).toContain('Civic');
  expect
    .soft(embedder.requests.flatMap(({ texts }) => texts).join(), 'the stored vector is used')
    .not.toContain('Civic');

  await expectFreshIds(admin, restClient(server.url, keys.operator));
  await expectProofs(admin, checkpoint);
});
