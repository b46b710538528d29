import { randomBytes, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { type Environment, run } from '../support/commands.ts';
import { freePort } from '../support/services.ts';
import { operator, shared } from '../support/suite.ts';
import { rpc, toolCall } from './wire.ts';

/** Pipes lines in and closes stdin at once. Every line of stdout must be JSON, and the process must end by itself. */
async function pipe(settings: Environment, ...messages: (object | string)[]) {
  const input = messages.map((message, id) =>
    typeof message === 'string' ? message : JSON.stringify({ ...message, id }),
  );
  const { code, stdout } = await run('vayl-mcp', [], { ...settings, VAYL_EMBEDDER: 'none' }, `${input.join('\n')}\n`);
  expect(code).toBe(0);
  const replies = stdout.trimEnd().split('\n');
  return replies.map((line) => JSON.parse(line)).sort((a, b) => a.id - b.id);
}

test('a write sent just before stdin closes is stored and answered, whatever junk came first', async () => {
  const user_id = randomUUID();
  const write = toolCall('remember', { user_id, facts: [{ subject: 'editor', value: 'Helix' }] });
  const [reply] = await pipe(shared.env, '{"jsonrpc": ', write);
  expect(reply.result.content[0].text).toMatch(/^Stored: \[ADD\] editor = Helix/);
  expect(await operator.text('list_memories', { user_id })).toContain('editor = Helix');
});

test.each([
  ['is not a JSON-RPC message', '[]'],
  ['is oversized', ' '.repeat(10 * 1024 * 1024 + 1)],
])('a line that %s is answered with an error', async (_, line) => {
  expect(await pipe(shared.env, line)).toEqual([{ jsonrpc: '2.0', error: expect.objectContaining({ code: -32600 }) }]);
});

test('null arguments mean none', async () => {
  const call = rpc('tools/call', { name: 'list_memories', arguments: null });
  const [reply] = await pipe({ ...shared.env, VAYL_USER_ID: randomUUID() }, call);
  expect(reply.result.content[0].text).toBe('(no memories yet)');
});

test('with debug logs and the database down, the handshake works and the tool names the fault', async () => {
  const settings = {
    VAYL_DATABASE_URL: `postgres://vayl@127.0.0.1:${await freePort()}/vayl`,
    VAYL_KEY: randomBytes(32).toString('hex'),
    VAYL_LOG_LEVEL: 'debug',
  };
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '0' } };
  const [handshake, call] = await pipe(settings, rpc('initialize', hello), toolCall('list_memories'));
  expect(handshake.result.serverInfo.name).toBe('vayl');
  expect(call.result).toMatchObject({ isError: false, _meta: { 'vayl/outcome': 'failed' } });
  expect(call.result.content[0].text).toMatch(/^Vayl couldn't complete that \(ref \w{8}\).*database is unavailable/s);
});

test('VAYL_AUTH_REQUIRED denies every call, and VAYL_TOOLS=core hides the other tools', async () => {
  const settings = { ...shared.env, VAYL_AUTH_REQUIRED: 'on', VAYL_TOOLS: 'core' };
  const [denied, hidden] = await pipe(settings, toolCall('list_memories'), toolCall('list_principals'));
  expect(denied.result.content[0].text).toBe(
    'Access denied: authentication required. Provide a valid API key (Authorization: Bearer vayl_sk_…).',
  );
  expect(hidden.error.code).toBe(-32602);
});
