import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { post, send, type WireRequest, withHeaders } from '../http/wire.ts';
import { newTenant, shared } from '../support/suite.ts';
import { junk, sample } from './arguments.ts';

const MCP_ROUTES = ['/mcp', '/mcp/readonly', '/mcp?tools=core', '/api/mcp', '/api/mcp/readonly'];
const OTHER_ROUTES = [
  ...['/v1/tools', '/v1/tools/recall', '/v1/openapi.json', '/healthz', '/readyz', '/metrics', '/console'],
  ...['/.well-known/oauth-protected-resource', '/api/well-known/oauth-protected-resource'],
];
const METHODS = [
  ...['initialize', 'server/discover', 'ping', 'tools/list', 'tools/call', 'prompts/list', 'prompts/get'],
  ...['resources/list', 'completion/complete', 'logging/setLevel', 'notifications/cancelled', 'constructor'],
];
const HEADERS = [
  ...['accept', 'authorization', 'content-encoding', 'content-type', 'origin', 'range', 'x-forwarded-for'],
  ...['x-request-id', 'x-vayl-user', 'mcp-protocol-version', 'mcp-method', 'mcp-name', 'mcp-session-id'],
];

const mostly = (...values: unknown[]) => fc.oneof({ arbitrary: fc.constantFrom(...values), weight: 6 }, junk);

const META_2026 = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientInfo': { name: 'test', version: '0' },
  'io.modelcontextprotocol/clientCapabilities': {},
};

const message = fc.record({
  jsonrpc: mostly('2.0'),
  id: mostly(1, 'a'),
  method: mostly(...METHODS, 'tools/call', 'prompts/get'),
  params: fc.record({
    name: mostly('recall', 'whoami', 'morning_triage', 'explain_agent_reply', 'draft_knowledge_from_gaps'),
    arguments: fc.oneof(fc.dictionary(fc.constantFrom('question', 'hours', 'days', 'conversation_id'), junk), junk),
    protocolVersion: mostly('2025-06-18'),
    capabilities: mostly({}),
    clientInfo: mostly({ name: 'test', version: '0' }),
    cursor: mostly(undefined),
    _meta: mostly(undefined, META_2026),
  }),
});

async function expectAnswered(request: WireRequest): Promise<void> {
  const { status, body } = await send(shared.url, request);
  const sent = JSON.stringify(request).slice(0, 1000);
  expect.soft(status, sent).toBeLessThan(500);
  // JSON-RPC's internal error, and a tool's own failure, both come with 200.
  expect.soft(body, sent).not.toMatch(/"code":-32603|couldn't complete that/);
}

test('every MCP route answers generated messages of both generations without an internal error', async () => {
  const { key } = await newTenant();
  for (const [path, body] of await sample(fc.tuple(fc.constantFrom(...MCP_ROUTES), message), 300)) {
    const named = (value: unknown) => (typeof value === 'string' && /^[\w/]+$/.test(value) ? value : undefined);
    const modern = {
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': named(body.method),
      'mcp-name': named(body.params.name),
    };
    await expectAnswered(withHeaders(post(path, key, body), body.params._meta === META_2026 ? modern : {}));
  }
});

test('every route answers odd methods, paths, headers and bodies without an internal error', async () => {
  const { key } = await newTenant();
  const headerValue = fc.oneof(fc.string(), fc.constantFrom('null', 'Bearer', 'ÿþ', '=?base64?%?=', 'a'.repeat(4000)));
  const requests = fc.record({
    method: fc.constantFrom('POST', 'POST', 'GET', 'GET', 'HEAD', 'PUT', 'DELETE', 'OPTIONS', 'TRACE'),
    route: fc.constantFrom(...MCP_ROUTES, ...OTHER_ROUTES),
    suffix: fc.constantFrom('', '', '', '/', '/%', '/%00', '/%ff', '/..%2f', '?tools=%', '?tools[]=a', '/__proto__'),
    headers: fc.dictionary(fc.constantFrom(...HEADERS), headerValue, { maxKeys: 2 }),
    body: fc.oneof(message, junk).map((value) => JSON.stringify(value)),
    cut: fc.constantFrom(0, 20, Infinity, Infinity),
  });
  for (const { method, route, suffix, headers, body, cut } of await sample(requests, 300)) {
    const request = withHeaders(post(route + suffix, key, {}), headers);
    await expectAnswered({ ...request, method, body: method.startsWith('P') ? body.slice(0, cut) : '' });
  }
});
