import { once } from 'node:events';
import { createServer } from 'node:net';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { Agent } from 'undici';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { NOW, readerSpace } from '../../../../tests/support/reader-space.ts';
import { type ModelReply, type Script, startScriptedModel } from '../../../../tests/support/scripted-model.ts';
import { type ChatSettings, createChatModel } from './chat-model.ts';

const redux = { facts: [{ subject: 'state', value: 'Redux' }] };
const soon = { 'retry-after': '0.001' };

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(['anthropic', 'openai'] as const)('%s', (provider) => {
  async function setUp(script: Script, settings: Partial<ChatSettings> = {}) {
    const server = await startScriptedModel(script);
    onTestFinished(() => server.close());
    const baseUrl = provider === 'anthropic' ? server.url : server.openaiUrl;
    const chat = createChatModel({ provider, baseUrl, ...settings });
    return { server, chat, space: readerSpace(chat.reader) };
  }

  test('a write and an answer take one call each, on their own models', async () => {
    const { server, chat, space } = await setUp(({ task }) => (task === 'read' ? { json: redux } : undefined), {
      model: 'large',
      answerModel: 'small',
    });
    const usage = { inputTokens: 100, outputTokens: 10 };
    expect(await space.say('We use Redux')).toMatchObject({ actions: ['ADD'], usage });
    expect(await chat.answerer('State?', space.facts(), NOW)).toEqual({ text: 'Redux', restsOn: [1], usage });
    expect(server.requests.map(({ body }) => body.model)).toEqual(['large', 'small']);
  });

  test('an answer is given only if it cites a given fact or holds its value', async () => {
    const { server, chat, space } = await setUp(({ task }) => ({
      json: task === 'read' ? redux : { answer: 'Vue', facts: [7] },
    }));
    await space.say('We use Redux');
    expect(await chat.answerer('Framework?', space.facts(), NOW)).toMatchObject({ text: null, restsOn: [] });
    server.script = () => ({ json: { answer: 'We use\nRedux.', facts: [] } });
    expect(await chat.answerer('State?', space.facts(), NOW)).toMatchObject({ text: 'We use Redux.', restsOn: [1] });
  });

  test.each<[string, number, ModelReply]>([
    ['rate_limited', 3, { status: 429, error: 'MARKER', headers: soon }],
    ['rate_limited', 1, { status: 429, error: 'MARKER', headers: { 'retry-after': '3600' } }],
    ['rate_limited', 1, { status: 429, error: 'MARKER', headers: { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' } }],
    ['rate_limited', 1, { status: 429, error: 'MARKER', headers: { 'retry-after-ms': '3600000' } }],
    ['unreachable', 3, { status: 409, error: 'MARKER', headers: soon }],
    ['unreachable', 3, { status: 503, error: 'MARKER', headers: soon }],
    ['refused', 1, { status: 400, error: 'Bad prompt: MARKER' }],
    ['refused', 1, { text: 'MARKER', stop: 'refusal' }],
    ['truncated', 3, { text: JSON.stringify(redux), stop: 'length' }],
    ['malformed', 3, { text: '{"facts": [{"subject": "a", "value": "MARKER"}, {"subject": "b"' }],
    ['malformed', 3, { json: { facts: [...redux.facts, { subject: 'MARKER' }] } }],
    ['malformed', 3, { text: `<think>${JSON.stringify(redux)}` }],
    ['malformed', 3, { json: { facts: [{ subject: '', value: '' }] } }],
    ['malformed', 3, { text: '' }],
  ])('a write fails as %s after %i request(s), quoting nothing: %j', async (code, requests, reply) => {
    const { server, space } = await setUp(() => reply);
    const message = expect.not.stringContaining('MARKER');
    await expect(space.say('We use Redux, MARKER')).rejects.toMatchObject({ name: 'ModelFailure', code, message });
    expect(server.requests).toHaveLength(requests);
  });

  test('a passing fault costs a retry, and every reply counts towards usage', async () => {
    const replies: ModelReply[] = [{ status: 429, error: '' }, { text: '{"fa', stop: 'length' }, { json: redux }];
    const { space } = await setUp(() => replies.shift());
    expect(await space.say('We use Redux')).toMatchObject({ actions: ['ADD'], usage: { inputTokens: 200 } });
  });

  test('a model that never answers, or is not there, is unreachable', async () => {
    const silent = await setUp(() => new Promise(() => {}), { timeoutMs: 50 });
    await expect(silent.space.say('hi')).rejects.toThrow('did not answer within 50 ms');
    const gone = await startScriptedModel();
    await gone.close();
    expect((await createChatModel({ provider, baseUrl: gone.url }).health()).detail).toContain('ECONNREFUSED');
  });

  // undici gives up on a connection by itself after ten seconds.
  test('the timeout holds while a connection is being made', { timeout: 9000 }, async () => {
    const mute = createServer((socket) => socket.unref()).listen(0, '127.0.0.1');
    onTestFinished(() => void mute.close());
    await once(mute, 'listening');
    const baseUrl = `https://127.0.0.1:${mute.address().port}`;
    const { detail } = await createChatModel({ provider, baseUrl, timeoutMs: 50 }).health();
    expect(detail).toContain('did not answer within 50 ms');
  });

  test('a connection that the system gives up on is unreachable too', async () => {
    const { chat } = await setUp(() => undefined);
    vi.spyOn(Agent.prototype, 'request').mockImplementation(() => {
      throw Object.assign(new Error('connect ETIMEDOUT'), { code: 'ETIMEDOUT' });
    });
    expect((await chat.health()).detail).toContain('could not be reached (ETIMEDOUT)');
  });

  test('a reply that is cut off is asked for again with more room', async () => {
    const { server, space } = await setUp(() => ({ text: '{"fa', stop: 'length' }));
    await expect(space.say('We use Redux')).rejects.toMatchObject({ code: 'truncated' });
    const limits = server.requests.map(({ body }) => body.max_tokens ?? body.max_completion_tokens);
    expect(limits).toEqual([4096, 8192, 16_384]);
  });

  test('a model that refuses optional settings works, and is not sent them again', async () => {
    const { server, space } = await setUp(({ body }) => {
      const names = ['temperature', 'max_completion_tokens', 'tool_choice', 'response_format', 'output_config'];
      const bad = Number(body.max_tokens) > 2048 ? 'max_tokens' : names.find((name) => name in body);
      return bad ? { status: 400, error: `Unsupported parameter: '${bad}'` } : { json: redux };
    });
    expect((await space.say('We use Redux')).actions).toEqual(['ADD']);
    server.requests.length = 0;
    await space.say('We use Redux');
    expect(server.requests).toHaveLength(1);
  });

  test('only the answer is used, not a decoy in the thinking before it', async () => {
    const thinking = '```json\n{"facts": [{"subject": "decoy", "value": "Redux"}]}\n```';
    const { space } = await setUp(() => ({
      thinking,
      text: `Here {it} is:\n\`\`\`json\n${JSON.stringify(redux)}\n\`\`\``,
    }));
    await space.say('We use Redux');
    expect(space.current()).toEqual(['state = Redux']);
  });

  test("health gives the provider's reason, without the key", async () => {
    const { server, chat } = await setUp(() => ({ status: 401, error: 'Key k-123 was revoked' }), { apiKey: 'k-123' });
    expect(await chat.health()).toEqual({ ok: false, detail: expect.stringContaining('Key [masked] was revoked') });
    server.script = () => ({ json: { type: 'object' } });
    expect((await chat.health()).detail).toContain('did not reply with the JSON');
    server.script = () => undefined;
    expect((await chat.health()).ok).toBe(true);
  });

  test("a request has the path and the protocol's headers that the provider's own SDK sends", async () => {
    const { server, chat } = await setUp(() => undefined, { apiKey: 'own' });
    await chat.health();
    const [ours] = server.requests;
    const options = { apiKey: 'own', maxRetries: 0 };
    await (provider === 'openai'
      ? new OpenAI({ ...options, baseURL: server.openaiUrl }).chat.completions.create(ours.body)
      : new Anthropic({ ...options, baseURL: server.url, openTelemetry: false }).messages.create(ours.body));
    const [sent, expected] = server.requests.map(({ path, headers }) => [
      path,
      ...['accept', 'content-type', 'authorization', 'x-api-key', 'anthropic-version'].map((name) => headers[name]),
    ]);
    expect(sent).toEqual(expected);
  });

  test.each([undefined, 'own'])('with key %s, nothing in the environment reaches the server', async (apiKey) => {
    const other = await setUp(() => undefined);
    for (const prefix of ['OPENAI', 'ANTHROPIC']) {
      for (const name of ['API_KEY', 'AUTH_TOKEN', 'ADMIN_KEY', 'ORG_ID']) vi.stubEnv(`${prefix}_${name}`, 'ambient');
      vi.stubEnv(`${prefix}_CUSTOM_HEADERS`, 'x-token: ambient\nauthorization: ambient');
      vi.stubEnv(`${prefix}_BASE_URL`, other.server.url);
    }
    const redirect = { status: 307, error: '', headers: { location: `${other.server.url}/v1/messages` } };
    const { server, space } = await setUp(() => redirect, { apiKey });
    await expect(space.say('hi')).rejects.toThrow('HTTP 307');
    expect(JSON.stringify(server.requests)).not.toContain('ambient');
    expect(server.requests[0]?.headers.authorization).toBe(apiKey && 'Bearer own');
    expect(other.server.requests).toEqual([]);
  });
});

test('a reply that Anthropic marks as breaking the schema is not taken for "no facts"', async () => {
  const server = await startScriptedModel(() => ({ text: '{"facts": []}', stop: 'schema_enforcement_failed' }));
  onTestFinished(server.close);
  const { reader } = createChatModel({ provider: 'anthropic', baseUrl: server.url });
  await expect(readerSpace(reader).say('We use Redux')).rejects.toMatchObject({ code: 'malformed' });
});

test.each(['anthropic', 'openai', 'groq'] as const)('%s without a key names the missing setting', async (provider) => {
  const request = vi.spyOn(Agent.prototype, 'request').mockImplementation(() => expect.unreachable());
  const chat = createChatModel({ provider });
  const message = expect.stringContaining(`Vayl config error: missing '${provider.toUpperCase()}_API_KEY'. Set`);
  await expect(readerSpace(chat.reader).say('hi')).rejects.toMatchObject({ code: 'not_configured', message });
  expect(await chat.health()).toEqual({ ok: false, detail: message });
  expect(request).not.toHaveBeenCalled();
});
