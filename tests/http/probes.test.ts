import { expect, test } from 'vitest';
import { newTenant, replica, shared } from '../support/suite.ts';
import { get, send, withHeaders } from './wire.ts';

test.each([
  ['/healthz', '{"status":"ok"}'],
  ['/readyz', '{"status":"ready"}'],
])('%s answers a probe that has no key and comes by pod address', async (path, body) => {
  const reply = await send(shared.url, withHeaders(get(path), { host: 'pod-7.example:8080' }));
  expect(reply).toMatchObject({ status: 200, body, headers: { 'content-type': 'application/json' } });
  expect(reply.headers['x-request-id']).toMatch(/^[0-9a-f]{16}$/);
  expect(await send(shared.url, { path })).toMatchObject({ status: 405, headers: { allow: 'GET, HEAD' } });
});

test('metrics keep the names and layout of Vayl 0.7, and hold no memory text', async () => {
  const tenant = await newTenant();
  await tenant.data('remember', { user_id: 'marker_user', facts: [{ subject: 'marker_key', value: 'marker_value' }] });
  const { headers, body } = await send(shared.url, get('/metrics'));
  expect(headers['content-type']).toBe('text/plain; version=0.0.4');
  expect(body.split('\n').slice(0, 5)).toEqual([
    '# TYPE vayl_tool_calls_total counter',
    '# TYPE vayl_tool_errors_total counter',
    '# TYPE vayl_tool_latency_avg_ms gauge',
    '# TYPE vayl_action_total counter',
    '# TYPE vayl_principals_active gauge',
  ]);
  expect(body).toMatch(
    /^vayl_tool_calls_total{tool="remember"} [1-9]\d*\nvayl_tool_errors_total{tool="remember"} \d+\nvayl_tool_latency_avg_ms{tool="remember"} \d+\.\d$/m,
  );
  expect(body).toMatch(/^vayl_action_total{action="ADD"} [1-9]\d*$/m);
  expect(body).toMatch(/^vayl_principals_active [1-9]\d*\nvayl_license_edition_info{edition="community"} 1$/m);
  expect(body).not.toContain('marker');
});

test('with a metrics token, nothing else opens the metrics, and the token opens nothing else', async () => {
  const { url } = await replica({ VAYL_METRICS_TOKEN: 'scrape-me' });
  for (const token of [undefined, 'scrape', shared.key]) {
    expect(await send(url, get('/metrics', token))).toMatchObject({
      status: 401,
      body: 'unauthorized',
      headers: { 'content-type': 'text/plain; charset=utf-8', 'www-authenticate': 'Bearer' },
    });
  }
  expect((await send(url, get('/metrics', 'scrape-me'))).status).toBe(200);
  expect((await send(url, get('/v1/tools', 'scrape-me'))).status).toBe(401);
});
