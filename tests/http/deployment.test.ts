import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { run } from '../support/commands.ts';
import { PATIENTLY } from '../support/patience.ts';
import { newTenant, ownServer, replica, shared } from '../support/suite.ts';
import { get, open, post, replyTo, send, type WireRequest, withHeaders } from './wire.ts';

const helix = { facts: [{ subject: 'editor', value: 'Helix' }] };

async function statuses(url: string, ...requests: WireRequest[]): Promise<number[]> {
  const seen = [];
  for (const request of requests) seen.push((await send(url, request)).status);
  return seen;
}

/** Resolves once the server has the request and is waiting for its body. */
async function held(url: string, wire: WireRequest) {
  const request = open(url, withHeaders(wire, { expect: '100-continue' }));
  await once(request, 'continue');
  return request;
}

test('an address over its rate is refused before its credential is read, whatever it says it was forwarded for', async () => {
  const { url } = await replica({ VAYL_RATE_PER_MIN: '2' });
  const from = (address: string) => withHeaders(get('/v1/tools'), { 'x-forwarded-for': address });
  expect(await statuses(url, from('192.0.2.1'), from('192.0.2.2'), from('192.0.2.3'))).toEqual([401, 401, 429]);

  const reply = await send(url, get('/v1/tools', shared.key));
  expect(reply).toMatchObject({ status: 429, body: '{"error":"rate limit exceeded"}' });
  expect(reply.headers['retry-after']).toMatch(/^([1-9]|[1-5]\d|60)$/);
  expect(reply.headers['x-request-id']).toBeDefined();
  expect(await statuses(url, get('/healthz'), get('/readyz'), get('/metrics'))).toEqual([200, 200, 200]);
});

test('behind a proxy, each client has its own rate and only the entry that the proxy added counts', async () => {
  const { url } = await replica({ VAYL_RATE_PER_MIN: '1', VAYL_TRUSTED_PROXY_HOPS: '1' });
  const chains = ['192.0.2.1', '192.0.2.2', '198.51.100.7, 192.0.2.1'];
  const requests = chains.map((chain) => withHeaders(get('/v1/tools', shared.key), { 'x-forwarded-for': chain }));
  expect(await statuses(url, ...requests)).toEqual([200, 200, 429]);
});

test('configured hosts, origins and body size replace the defaults, and the own origin stays allowed', async () => {
  const { url } = await replica({
    VAYL_ALLOWED_HOSTS: 'vayl.example,inner.example:*',
    VAYL_ALLOWED_ORIGINS: 'https://app.example',
    VAYL_MAX_BODY: '20',
  });
  const via = (host: string, origin?: string) => withHeaders(get('/v1/tools', shared.key), { host, origin });
  const hosts = ['Vayl.example', 'inner.example:9000', 'inner.example', 'vayl.example:9000', 'localhost:8080'];
  expect(await statuses(url, ...hosts.map((host) => via(host)))).toEqual([200, 200, 200, 421, 421]);
  const origins = ['https://app.example', 'https://vayl.example', 'http://app.example', 'http://localhost:3000'];
  expect(await statuses(url, ...origins.map((origin) => via('vayl.example', origin)))).toEqual([200, 200, 403, 403]);
  expect(await statuses(url, post('/v1/tools/remember', shared.key, helix))).toEqual([413]);
});

test('a page on a loopback origin may preflight without a key and read even a refusal; another may not', async () => {
  const origin = 'http://localhost:5173';
  const asked = { 'access-control-request-method': 'POST', 'access-control-request-headers': 'authorization,mcp-name' };
  const preflight = { method: 'OPTIONS', path: '/mcp', headers: { origin, ...asked } };
  expect(await send(shared.url, preflight)).toMatchObject({
    status: 204,
    headers: { 'access-control-allow-origin': origin, 'access-control-allow-headers': 'authorization,mcp-name' },
  });
  for (const [key, status] of [
    [shared.key, 200],
    ['', 401],
  ] as const) {
    const ping = post('/mcp', key, { jsonrpc: '2.0', id: 1, method: 'ping' });
    expect(await send(shared.url, withHeaders(ping, { origin }))).toMatchObject({
      status,
      headers: { 'access-control-allow-origin': origin, vary: 'Origin' },
    });
  }
  const foreign = await send(shared.url, withHeaders(preflight, { origin: 'https://other.example' }));
  expect(foreign.status).toBe(403);
  expect(foreign.headers['access-control-allow-origin']).toBeUndefined();
});

test('a request held open does not outlive the revocation of its key', async () => {
  const tenant = await newTenant();
  const leaver = await tenant.principal({});
  const write = post('/v1/tools/remember', leaver.key, helix);
  const request = await held(shared.url, write);
  await tenant.data('revoke_principal', { principal_id: leaver.id });
  expect((await replyTo(request.end(write.body))).status).toBe(401);
});

test('shutdown answers the request in flight, and does not wait for one that its client abandoned', async () => {
  // On the shared store its sweeps would log what other tests have tampered with.
  const server = await ownServer();
  const write = post('/v1/tools/remember', server.key, helix);
  const [request, abandoned] = await Promise.all([held(server.url, write), held(server.url, write)]);
  abandoned.on('error', () => {}).destroy();

  const stopped = server.stop();
  await vi.waitFor(() => expect(send(server.url, get('/healthz'))).rejects.toThrow(), PATIENTLY);
  expect((await replyTo(request.end(write.body))).status).toBe(200);
  expect(await stopped).toBe(0);
  expect((await run('vayl', ['call', 'list_memories'], server.env)).stdout).toContain('Helix');
  expect(server.output()).not.toMatch(/ERROR|cut off/);
});
