import { beforeAll, describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import type { RestClient } from '../support/rest.ts';
import { newTenant, shared } from '../support/suite.ts';
import { eventOf, get, post, rpc, send, toolCall, withHeaders } from './wire.ts';

const HELLO = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'curl', version: '0' } };
const write = toolCall('remember', { facts: [{ subject: 'editor', value: 'Helix' }] });

let tenant: RestClient;
beforeAll(async () => {
  tenant = await newTenant();
});

const mcp = (message: object, path = '/mcp') => post(path, tenant.key, message);
const answer = async (message: object, path?: string) => eventOf(await send(shared.url, mcp(message, path)));
const listed = async (path?: string) => (await answer(rpc('tools/list'), path)).result.tools;
const namesOf = (tools: { name: string }[]) => tools.map(({ name }) => name);

describe('a curl session written for Vayl 0.7', () => {
  test('initialize answers with one event, the request id and no session', async () => {
    const reply = await send(
      shared.url,
      withHeaders(mcp(rpc('initialize', HELLO)), { 'x-request-id': 'docs-demo-1', connection: 'keep-alive' }),
    );
    expect(reply.headers).toMatchObject({
      'cache-control': 'no-cache, no-transform',
      connection: 'keep-alive',
      'content-type': 'text/event-stream',
      'x-accel-buffering': 'no',
      'x-request-id': 'docs-demo-1',
      'transfer-encoding': 'chunked',
    });
    expect(reply.headers['mcp-session-id']).toBeUndefined();
    expect(eventOf(reply).result).toMatchObject({
      protocolVersion: '2025-06-18',
      capabilities: { tools: {} },
      serverInfo: { name: 'vayl', version },
    });
  });

  test('a tool is called without initialize, and answers in the same envelope', async () => {
    const reply = await send(shared.url, mcp({ ...toolCall('list_memories', { user_id: 'proj_7' }), id: 2 }));
    expect(reply.body).toBe(
      'event: message\ndata: {"jsonrpc":"2.0","id":2,"result":{"_meta":{"fastmcp":{"wrap_result":true},"vayl/outcome":"ok"},"content":[{"type":"text","text":"(no memories yet)"}],"structuredContent":{"result":"(no memories yet)"},"isError":false}}\n\n',
    );
  });

  test('null arguments mean none', async () => {
    const { result } = await answer(rpc('tools/call', { name: 'list_memories', arguments: null }));
    expect(result.content[0].text).toBe('(no memories yet)');
  });

  test.each([undefined, '*/*', 'application/json', 'text/event-stream'])('Accept: %s is 406', async (accept) => {
    expect(await send(shared.url, withHeaders(mcp(rpc('tools/list')), { accept }))).toMatchObject({
      status: 406,
      body: '{"jsonrpc":"2.0","id":"server-error","error":{"code":-32600,"message":"Not Acceptable: Client must accept both application/json and text/event-stream"}}',
    });
  });

  test('a denial is an ordinary text result', async () => {
    const viewer = await tenant.principal({ role: 'viewer' });
    const text = "Access denied: 'remember' requires the 'write' capability; your role(s) ['viewer'] do not grant it.";
    expect(eventOf(await send(shared.url, post('/mcp', viewer.key, write))).result).toEqual({
      _meta: { fastmcp: { wrap_result: true }, 'vayl/outcome': 'denied' },
      content: [{ type: 'text', text }],
      structuredContent: { result: text },
      isError: false,
    });
  });

  test.each(['has space', 'x'.repeat(65), '<b>', ''])('the request id "%s" is replaced', async (id) => {
    const reply = await send(shared.url, withHeaders(mcp(rpc('ping')), { 'x-request-id': id }));
    expect(reply.headers['x-request-id']).toMatch(/^[0-9a-f]{16}$/);
  });
});

describe('discovery', () => {
  test.each([
    ['remember', { readOnlyHint: false, destructiveHint: false, openWorldHint: true }],
    ['recall', { readOnlyHint: true, destructiveHint: false, openWorldHint: true }],
    ['history', { readOnlyHint: true, destructiveHint: false, openWorldHint: false }],
    ['revoke_principal', { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false }],
  ])('%s says how safe it is', async (name, hints) => {
    const tool = (await listed()).find((found: { name: string }) => found.name === name);
    expect(tool.annotations).toMatchObject({ ...hints, title: tool.title });
  });

  test('titles are there, schemas are plain, and nothing is long enough for a client to cut', async () => {
    const { instructions } = (await answer(rpc('initialize', HELLO))).result;
    expect(instructions).toMatch(/recall.*remember.*facts/s);
    expect(instructions.length).toBeLessThan(2048);
    for (const { title, description, inputSchema } of await listed()) {
      expect(title).toMatch(/\w/);
      expect(description.length).toBeLessThan(2048);
      expect(inputSchema.type).toBe('object');
      expect(JSON.stringify(inputSchema)).not.toMatch(/"(\$ref|\$schema|anyOf|oneOf)"/);
    }
  });

  test('the read-only route has only the read-only tools, and does not advise writing', async () => {
    const reads = (await listed()).filter(
      (tool: { annotations: { readOnlyHint: boolean } }) => tool.annotations.readOnlyHint,
    );
    expect(await listed('/mcp/readonly')).toEqual(reads);
    expect((await answer(write, '/mcp/readonly')).error).toMatchObject({ code: -32602 });
    expect((await answer(rpc('initialize', HELLO), '/mcp/readonly')).result.instructions).not.toContain('remember');
  });

  test('?tools=core lists and serves only the core tools', async () => {
    const core = ['remember', 'recall', 'forget', 'history', 'list_memories', 'check_before_act'];
    expect(namesOf(await listed('/mcp?tools=core'))).toEqual(
      namesOf(await listed()).filter((name) => core.includes(name)),
    );
    expect((await answer(toolCall('list_principals'), '/mcp?tools=core')).error.message).toContain('Unknown tool');
    expect((await send(shared.url, mcp(rpc('tools/list'), '/mcp?tools=cor'))).status).toBe(400);
  });

  test('a trailing slash makes no difference', async () => {
    expect(await listed('/mcp/')).toEqual(await listed());
  });
});

describe('messages that call no tool', () => {
  const nested = `${'{"a":'.repeat(10_000)}1${'}'.repeat(10_000)}`;
  const around = (message: object) => JSON.stringify(message).replace('"NESTED"', nested);

  test.each([
    ['an empty body', '', -32700],
    ['half a message', JSON.stringify(write).slice(0, -5), -32700],
    ['null', 'null', -32600],
    ['a batch', JSON.stringify([write, write]), -32600],
    ['no jsonrpc field', JSON.stringify({ ...write, jsonrpc: undefined }), -32600],
    ['a null id', JSON.stringify({ ...write, id: null }), -32600],
    ['deep capabilities', around(rpc('initialize', { ...HELLO, capabilities: { experimental: 'NESTED' } })), -32600],
  ])('%s is a 400', async (_, body, code) => {
    const reply = await send(shared.url, { ...mcp({}), body });
    expect({ status: reply.status, code: JSON.parse(reply.body).error.code }).toEqual({ status: 400, code });
    expect(await tenant.text('list_memories')).toBe('(no memories yet)');
  });

  test.each([
    ['deep metadata', around(toolCall('remember', { text: 'We use Helix', metadata: 'NESTED' })), /nested/],
    ['a misspelt argument', JSON.stringify(toolCall('list_memories', { userid: 'ada' })), /user_id/],
  ])('%s is an error result that says what to mend', async (_, body, advice) => {
    const { result } = eventOf(await send(shared.url, { ...mcp({}), body }));
    expect(result).toMatchObject({ isError: true, _meta: { 'vayl/outcome': 'invalid' } });
    expect(result.content[0].text).toMatch(advice);
  });

  test('an unknown method, and a call with no name, get their JSON-RPC errors', async () => {
    expect((await answer(rpc('tools/explode'))).error.code).toBe(-32601);
    expect((await answer(rpc('tools/call', {}))).error.code).toBe(-32602);
  });

  test('a notification is accepted and runs nothing, even if it names a tool', async () => {
    for (const message of [rpc('notifications/initialized'), write]) {
      expect(await send(shared.url, mcp({ ...message, id: undefined }))).toMatchObject({ status: 202, body: '' });
    }
    expect(await tenant.text('list_memories')).toBe('(no memories yet)');
  });

  test.each([
    [{ 'content-type': 'text/plain' }, 415],
    [{ 'mcp-protocol-version': '1999-01-01' }, 400],
    [{ 'mcp-protocol-version': '2026-07-28' }, 400],
  ])('a 2025 message sent with %j is a %i', async (headers, status) => {
    expect((await send(shared.url, withHeaders(mcp(write), headers))).status).toBe(status);
  });

  test('GET opens no stream', async () => {
    expect(await send(shared.url, get('/mcp', tenant.key))).toMatchObject({ status: 405, headers: { allow: 'POST' } });
  });
});
