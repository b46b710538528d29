import { describe, expect, test } from 'vitest';
import { newTenant, shared } from '../support/suite.ts';
import { eventOf, get, post, send, toolCall, withHeaders } from './wire.ts';

const helix = { facts: [{ subject: 'editor', value: 'Helix' }] };

test('a call answers with text for a model and data for a program, whatever its content type', async () => {
  const { key } = await newTenant();
  const asCurlSendsIt = { 'content-type': 'application/x-www-form-urlencoded', accept: '*/*' };
  const reply = await send(shared.url, withHeaders(post('/v1/tools/remember', key, helix), asCurlSendsIt));
  expect(reply.status).toBe(200);
  expect(JSON.parse(reply.body)).toEqual({
    result: expect.stringMatching(/^Stored: \[ADD\] editor = Helix/),
    data: expect.objectContaining({ changes: [expect.objectContaining({ action: 'ADD', value: 'Helix' })] }),
  });
});

test('the status follows the outcome', async () => {
  const tenant = await newTenant();
  const viewer = await tenant.principal({ role: 'viewer' });
  expect(await viewer.call('remember', helix)).toEqual({
    status: 403,
    text: expect.stringMatching(/^Access denied: /),
    data: null,
  });
  expect(await tenant.call('recall', {})).toEqual({
    status: 422,
    text: expect.stringContaining('question'),
    data: null,
  });
  for (const name of ['recal', 'constructor', '%ff']) expect((await tenant.call(name)).status).toBe(404);
});

test.each([
  ['nothing', '', 400],
  ['half an object', '{"text": ', 400],
  ['a list', '[{}]', 400],
  ['null', 'null', 400],
  ['a string', '"{}"', 400],
  ['Latin-1', Buffer.from('{"text": "I live in Orléans"}', 'latin1'), 400],
  [
    '10,000 levels of nesting',
    `{"text":"We use Helix","metadata":{"a":${'['.repeat(10_000)}${']'.repeat(10_000)}}}`,
    422,
  ],
])('a body of %s is refused', async (_, body, status) => {
  const tenant = await newTenant();
  expect((await send(shared.url, { ...post('/v1/tools/remember', tenant.key, {}), body })).status).toBe(status);
  expect(await tenant.text('list_memories')).toBe('(no memories yet)');
});

test('a chunked body of exactly the limit is served', async () => {
  const tenant = await newTenant();
  const good = post('/v1/tools/remember', tenant.key, { facts: [{ subject: 'city', value: '北京' }] });
  const body = ' '.repeat(1024 * 1024 - Buffer.byteLength(good.body ?? '')) + good.body;
  expect((await send(shared.url, withHeaders({ ...good, body }, { 'transfer-encoding': 'chunked' }))).status).toBe(200);
  expect(await tenant.text('list_memories')).toContain('city = 北京');
});

test('the tool list and the OpenAPI document describe the same tools, and every reference resolves', async () => {
  const { key } = await newTenant();
  const { tools } = JSON.parse((await send(shared.url, get('/v1/tools', key))).body);
  const { body } = await send(shared.url, get('/v1/openapi.json', key));
  const { paths, components } = JSON.parse(body);

  expect(tools).toContainEqual(expect.objectContaining({ name: 'recall', effect: 'read', capability: 'read' }));
  expect(Object.keys(paths)).toHaveLength(tools.length);
  for (const { name, inputSchema } of tools) {
    expect(paths[`/v1/tools/${name}`].post.requestBody.content['application/json'].schema).toEqual(inputSchema);
  }
  const references = [...body.matchAll(/"\$ref":"#\/components\/(\w+)\/(\w+)"/g)];
  expect(references.length).toBeGreaterThan(0);
  for (const [, kind = '', name = ''] of references) expect(components[kind][name]).toBeDefined();
});

describe('X-Vayl-User', () => {
  test('chooses the user over REST and MCP, and the arguments cannot choose another', async () => {
    const tenant = await newTenant();
    const zoe = { 'x-vayl-user': Buffer.from('zoë').toString('latin1') };
    await tenant.call('remember', helix, zoe);
    expect(await tenant.text('list_memories', { user_id: 'zoë' })).toContain('Helix');
    expect(await tenant.text('list_memories')).toBe('(no memories yet)');
    expect((await tenant.call('list_memories', { user_id: 'bob' }, zoe)).status).toBe(403);

    await tenant.data('remember', { user_id: 'ada', facts: [{ subject: 'editor', value: 'Emacs' }] });
    const overMcp = withHeaders(post('/mcp', tenant.key, toolCall('list_memories')), { 'x-vayl-user': 'ada' });
    expect(eventOf(await send(shared.url, overMcp)).result.content[0].text).toContain('Emacs');
  });

  test('cannot widen the scopes of a key', async () => {
    const scoped = await (await newTenant()).principal({ scopes: 'ada' });
    expect((await scoped.call('list_memories', {}, { 'x-vayl-user': 'bob' })).status).toBe(403);
  });

  test('is refused unless it is UTF-8, so that two names never become one', async () => {
    const tenant = await newTenant();
    expect((await tenant.call('list_memories', {}, { 'x-vayl-user': 'zo\xeb' })).status).toBe(400);
    // As it arrives over stdio or on a command line, which are decoded before we see them.
    expect((await tenant.call('list_memories', { user_id: 'zo\uFFFD' })).text).toContain('not sent as UTF-8');
  });
});
