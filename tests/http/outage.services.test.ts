import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { startPostgres } from '../support/services.ts';
import { newStore } from '../support/store.ts';
import { get, post, send, toolCall, withHeaders } from './wire.ts';

test('while the database is down a good key gets 503, not 401, and works again afterwards', async () => {
  const postgres = await startPostgres(['fsync=off']);
  onTestFinished(postgres.stop);
  const server = await startServer((await newStore(postgres.url)).env);
  onTestFinished(async () => void (await server.stop()));
  const { url, key } = server;
  const calls = [post('/mcp', key, toolCall('list_memories')), post('/v1/tools/list_memories', key, {})];

  await postgres.interrupt();
  for (const call of [...calls, get('/metrics')]) {
    expect(await send(url, withHeaders(call, { 'x-request-id': 'during-outage' }))).toMatchObject({
      status: 503,
      body: '{"error":"the database is unavailable: retry shortly"}',
    });
  }
  expect(await send(url, get('/readyz'))).toMatchObject({ status: 503, body: '{"status":"not-ready"}' });
  expect((await send(url, get('/healthz'))).status).toBe(200);

  await postgres.resume();
  for (const call of [...calls, get('/readyz')]) expect((await send(url, call)).status).toBe(200);
  expect(server.output()).toContain('during-outage');
});
