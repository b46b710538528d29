import { expect, onTestFinished, test, vi } from 'vitest';
import { post, send } from '../http/wire.ts';
import { PATIENTLY } from '../support/patience.ts';
import { restClient } from '../support/rest.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { newTenant, operator, replica, shared } from '../support/suite.ts';
import { burst } from './burst.ts';

const helix = { facts: [{ subject: 'editor', value: 'Helix' }] };

async function chatModel() {
  const model = await startScriptedModel();
  onTestFinished(model.close);
  return { model, env: { LLM_PROVIDER: 'openai', OPENAI_BASE_URL: model.openaiUrl } };
}

test('a key over its rate is told when to retry and stores nothing, and its neighbour is not held up', async () => {
  const admin = await newTenant();
  const busy = await admin.principal({});
  await operator.data('set_tenant_limits', { tenant: admin.tenant, key_rate_per_min: 5 });
  expect(await burst([busy], 12)).toEqual({ 200: 5, 429: 7 });

  const refused = await send(shared.url, post('/v1/tools/remember', busy.key, helix));
  expect(refused).toMatchObject({ status: 429, body: expect.stringContaining('5 calls a minute for each key') });
  expect(refused.headers['retry-after']).toMatch(/^([1-9]|[1-5]\d|60)$/);
  expect(await admin.text('list_memories')).not.toContain('Helix');

  await operator.data('set_tenant_limits', { tenant: admin.tenant, reset: true });
  expect((await busy.call('list_memories')).status).toBe(200);
});

test("a tenant's rate covers all its keys, and a call that one limit refuses uses up none of another", async () => {
  const admin = await newTenant();
  const member = await admin.principal({});
  await operator.data('set_tenant_limits', { tenant: admin.tenant, key_rate_per_min: 4 });
  const { per_minute } = await operator.data('set_tenant_limits', { tenant: admin.tenant, tenant_rate_per_min: 6 });
  expect(per_minute).toMatchObject({ key: 4, tenant: 6 });
  expect(await burst([member], 10)).toEqual({ 200: 4, 429: 6 });
  expect(await burst([admin], 10)).toEqual({ 200: 2, 429: 8 });
  expect(await burst([await newTenant()], 10)).toEqual({ 200: 10 });
});

test('ask_vayl and workspace writes have tighter limits of their own, which whoami reports with the budget left', async () => {
  const admin = await newTenant();
  await admin.data('configure_workspace', { write_actions: true });
  await operator.data('set_tenant_limits', { tenant: admin.tenant, ask_rate_per_min: 2, action_rate_per_min: 3 });
  const supervisor = await admin.principal({ role: 'admin', monthly_budget: 100 });
  expect(await burst([supervisor], 5, 'ask_vayl', { question: 'How do I rotate a key?' })).toEqual({ 200: 2, 429: 3 });
  expect(await burst([supervisor], 5, 'pause_agent')).toEqual({ 200: 3, 429: 2 });
  expect((await supervisor.data('whoami')).limits).toMatchObject({
    per_minute: { ask: 2, action: 3 },
    monthly_budget: { calls: 100, left: 94 },
  });
});

test('only the operator sets limits, and only for a tenant that exists', async () => {
  const admin = await newTenant();
  expect((await admin.call('set_tenant_limits', { tenant: admin.tenant, key_rate_per_min: 0 })).status).toBe(403);
  expect((await operator.call('set_tenant_limits', { tenant: 'no_such_tenant' })).status).toBe(422);
});

test('a monthly budget is exact over two servers, outlives them, and is not spent by a malformed call', async () => {
  const [other, admin] = await Promise.all([replica(), newTenant()]);
  const metered = await admin.principal({ monthly_budget: 7 });
  expect((await metered.call('list_memories', { userid: 'ann' })).status).toBe(422);
  expect(await burst([metered, restClient(other.url, metered.key)], 20)).toEqual({ 200: 7, 429: 13 });

  await other.stop();
  const refused = await restClient((await replica()).url, metered.key).call('list_memories');
  expect(refused).toMatchObject({ status: 429, text: expect.stringMatching(/budget of 7 calls.*\d{4}-\d\d-01/) });
});

test('model calls have a limit of their own, which calls that need no model do not meet', async () => {
  const { model, env } = await chatModel();
  const server = await replica({ ...env, VAYL_MODEL_RATE_PER_MIN: '2' });
  const client = restClient(server.url, (await newTenant()).key);
  expect(await burst([client], 5, 'remember', { text: 'We use Redux' })).toEqual({ 200: 2, 429: 3 });
  expect(model.requests).toHaveLength(2);
  expect((await client.call('remember', helix)).status).toBe(200);
});

test('a tenant alone gets all but one of ten model slots, and another is served while it holds them', async () => {
  const { model, env } = await chatModel();
  const released = Promise.withResolvers<undefined>();
  model.script = ({ input }) => (input.message === 'We use Slow' ? released.promise : undefined);
  const { url } = await replica({ ...env, VAYL_MODEL_CONCURRENCY: '10' });
  const [busy, quiet] = [restClient(url, (await newTenant()).key), restClient(url, (await newTenant()).key)];

  const flood = burst([busy], 20, 'remember', { text: 'We use Slow' });
  await vi.waitFor(() => expect(model.requests).toHaveLength(9), PATIENTLY);
  expect((await quiet.call('remember', { text: 'We use Redux' })).status).toBe(200);
  expect(model.requests).toHaveLength(10);
  released.resolve(undefined);
  expect(await flood).toEqual({ 200: 20 });
});
