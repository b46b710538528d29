import { beforeAll, describe, expect, test } from 'vitest';
import type { RestClient } from '../support/rest.ts';
import { newTenant, shared } from '../support/suite.ts';
import { REFUSALS } from './refusals.ts';
import { get, post, send, toolCall, type WireRequest } from './wire.ts';

const write = { facts: [{ subject: 'editor', value: 'Helix' }] };

/** A good request for each route that needs a credential. */
const ROUTES: Record<string, (key: string) => WireRequest> = {
  '/mcp': (key) => post('/mcp', key, toolCall('remember', write)),
  '/mcp?tools=core': (key) => post('/mcp?tools=core', key, toolCall('remember', write)),
  '/mcp/readonly': (key) => post('/mcp/readonly', key, toolCall('list_memories')),
  '/v1/tools/remember': (key) => post('/v1/tools/remember', key, write),
  '/v1/tools': (key) => get('/v1/tools', key),
  '/v1/openapi.json': (key) => get('/v1/openapi.json', key),
};

const like = (expected: string | RegExp) => (expected instanceof RegExp ? expect.stringMatching(expected) : expected);

let tenant: RestClient;
let revokedKey: string;

beforeAll(async () => {
  tenant = await newTenant();
  const leaver = await tenant.principal({});
  await leaver.data('list_memories');
  await tenant.data('revoke_principal', { principal_id: leaver.id });
  revokedKey = leaver.key;
});

describe.each(Object.entries(ROUTES))('%s', (_, good) => {
  test('serves the request that the refusals start from', async () => {
    const other = await newTenant();
    expect((await send(shared.url, good(other.key))).status).toBe(200);
  });

  test.each(REFUSALS)('refuses $name, and stores nothing', async ({ spoil, status, error, headers = {} }) => {
    const reply = await send(shared.url, spoil(good(tenant.key), revokedKey));
    expect({ status: reply.status, body: JSON.parse(reply.body) }).toEqual({ status, body: { error: like(error) } });
    expect(reply.headers).toMatchObject({ 'content-type': 'application/json', 'x-request-id': like(/^[0-9a-f]{16}$/) });
    for (const [name, value] of Object.entries(headers)) expect(reply.headers[name]).toEqual(like(value));
    expect(reply.headers['access-control-allow-origin']).toBeUndefined();
    expect(await tenant.text('list_memories')).toBe('(no memories yet)');
  });
});

test.each(['/', '/admin', '/v1/tools/remember/extra', '/healthz/extra', '/%ff'])(
  'the unknown path %s is 401 without a credential and 404 with one',
  async (path) => {
    expect((await send(shared.url, get(path))).status).toBe(401);
    expect((await send(shared.url, get(path, tenant.key))).status).toBe(404);
  },
);

test.each([
  '/.well-known/oauth-protected-resource',
  '/.well-known/oauth-protected-resource/mcp',
  '/api/well-known/oauth-protected-resource',
])('%s is 404 while OIDC is off, so that a client uses its key', async (path) => {
  const reply = await send(shared.url, get(path));
  expect(reply.status).toBe(404);
  expect(reply.headers['www-authenticate']).toBeUndefined();
});
