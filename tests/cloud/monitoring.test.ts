import { expect, onTestFinished, test, vi } from 'vitest';
import { get, send } from '../http/wire.ts';
import { PATIENTLY } from '../support/patience.ts';
import { restClient } from '../support/rest.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { newTenant, operator, replica } from '../support/suite.ts';
import { metric } from './metric.ts';

async function withChatModel(settings: Record<string, string> = {}) {
  const model = await startScriptedModel();
  onTestFinished(model.close);
  return { model, server: await replica({ LLM_PROVIDER: 'openai', OPENAI_BASE_URL: model.openaiUrl, ...settings }) };
}

test('a replica reports its own latency, outcomes, slots and model use', async () => {
  const { server } = await withChatModel();
  const client = restClient(server.url, (await newTenant()).key);
  await client.data('remember', { text: 'Nothing to report' });
  await client.call('remember', {});
  await send(server.url, get('/v1/tools'));

  const expected = {
    'vayl_call_duration_seconds_count{tool="remember"}': 1,
    'vayl_call_outcomes_total{outcome="invalid"}': 1,
    'vayl_http_responses_total{status="401"}': 1,
    'vayl_model_requests_total{task="read",outcome="ok"}': 1,
    'vayl_model_tokens_total{direction="input"}': 100,
    'vayl_pool_slots{pool="model",state="size"}': 64,
    vayl_redis_degraded: 0,
  };
  for (const [sample, value] of Object.entries(expected)) expect(await metric(server.url, sample), sample).toBe(value);
});

test("nothing that a caller or a provider says reaches logs or metrics, and each call's lines carry its id", async () => {
  const { model, server } = await withChatModel({ VAYL_LOG_LEVEL: 'debug', VAYL_LOG_FORMAT: 'json' });
  const admin = await operator.principal({ role: 'admin', name: 'zqmarker', tenant: `zqmarker_${Date.now()}` });
  const client = restClient(server.url, admin.key);
  model.script = ({ body }) => ({ status: 400, error: `cannot handle ${JSON.stringify(body)}` });

  const calls: [string, object, number][] = [
    ['remember', { user_id: 'zqmarker', facts: [{ subject: 'zqmarker_code', value: 'zqmarker' }] }, 200],
    ['remember', { zqmarker: 'zqmarker', observed_at: 'zqmarker' }, 422],
    ['remember', { text: 'The code is zqmarker' }, 503],
    ['recall', { user_id: 'zqmarker', question: 'What is the zqmarker code?' }, 503],
    ['zqmarker', {}, 404],
  ];
  for (const [i, [tool, args, status]] of calls.entries()) {
    expect((await client.call(tool, args, { 'x-request-id': `call-${i}` })).status).toBe(status);
  }
  const metrics = (await send(server.url, get('/metrics'))).body;
  await server.stop();

  expect(metrics + server.output()).not.toMatch(/zqmarker/i);
  const lines =
    server
      .output()
      .match(/^{.*}$/gm)
      ?.map((line) => JSON.parse(line)) ?? [];
  expect(lines.filter((line) => line.tool).map(({ requestId, level }) => `${requestId} ${level}`)).toEqual([
    'call-0 debug',
    'call-1 debug',
    'call-2 error',
    'call-2 debug',
    'call-3 error',
    'call-3 debug',
  ]);
});

test('on SIGTERM readiness fails first, while calls are still answered', async () => {
  const server = await replica({ VAYL_SHUTDOWN_DELAY: '600' });
  onTestFinished(async () => void (await server.stop('SIGKILL')));
  process.kill(server.pid, 'SIGTERM');
  await vi.waitFor(async () => expect((await send(server.url, get('/readyz'))).status).toBe(503), PATIENTLY);
  expect(await send(server.url, get('/v1/tools', server.key))).toMatchObject({
    status: 200,
    headers: { connection: 'close' },
  });
});

test('a server ends by itself once its shutdown delay is over', async () => {
  expect(await (await replica({ VAYL_SHUTDOWN_DELAY: '1' })).stop()).toBe(0);
});
