import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { current, state } from '../support/memory.ts';
import { type RestClient, restClient } from '../support/rest.ts';
import { type ModelReply, type ScriptedModel, startScriptedModel } from '../support/scripted-model.ts';
import { type Server, startServer } from '../support/server.ts';
import { newTenant, shared } from '../support/suite.ts';

const redux = { facts: [{ subject: 'state', value: 'Redux' }] };

describe.each(['openai', 'anthropic'])('with a chat model on the %s API', (provider) => {
  let model: ScriptedModel;
  let server: Server;
  let team: RestClient;
  const newTeam = async () => restClient(server.url, (await newTenant()).key);

  beforeAll(async () => {
    model = await startScriptedModel();
    const chat = { LLM_PROVIDER: provider, OPENAI_BASE_URL: model.openaiUrl, ANTHROPIC_BASE_URL: model.url };
    server = await startServer({ ...shared.env, VAYL_EMBEDDER: 'none', VAYL_DB_POOL_SIZE: '2', ...chat }, shared.key);
  });
  afterAll(() => Promise.all([server.stop(), model.close()]));
  beforeEach(async () => {
    team = await newTeam();
    model.requests.length = 0;
  });

  test.each<[string, ModelReply]>([
    ['HTTP 429', { status: 429, error: 'slow down', headers: { 'retry-after': '0.01' } }],
    ['length limit', { text: JSON.stringify(redux), stop: 'length' }],
    ['did not reply with the JSON', { text: '{"facts": [{"subject": "state", "value": "Redux"}, {"subject": "b"' }],
  ])('a write fails by name after three tries, and stores nothing: %s', async (cause, reply) => {
    model.script = () => reply;
    const { status, text } = await team.call('remember', { text: 'We use Redux for state' });
    expect([status, model.requests.length]).toEqual([503, 3]);
    expect(text).toContain(cause);
    expect(await team.data('export_memory')).toMatchObject({ facts: [], messages: [] });
  });

  test('a model that retires every candidate leaves unrelated facts current', async () => {
    for (const [text, fact] of [
      ['Billing uses Postgres', { entity: 'Billing', subject: 'database', value: 'Postgres' }],
      ['Billing also uses Redis for caching', { entity: 'Billing', subject: 'cache', value: 'Redis' }],
      ['Search uses MySQL', { entity: 'Search', subject: 'database', value: 'MySQL' }],
    ] as const) {
      model.script = ({ input }) => ({ json: { facts: [{ ...fact, targets: input.current?.map(({ id }) => id) }] } });
      await team.data('remember', { text });
    }
    expect(await current(team)).toEqual(['billing_cache=Redis', 'billing_database=Postgres', 'search_database=MySQL']);
  });

  test('an invented fact, a hypothetical and a reply fed back in change nothing', async () => {
    for (const value of ['Redux', 'Zustand']) await state(team, { subject: 'state', value });
    for (const [text, fact] of [
      ['Still running, nothing to report', { subject: 'database', value: 'Oracle' }],
      ['What if we tried Kafka?', { subject: 'queue', value: 'Kafka', stance: 'hypothetical' }],
      [await team.text('history', { subject: 'state' }), { subject: 'state', value: 'Redux' }],
    ] as const) {
      model.script = () => ({ json: { facts: [fact] } });
      await team.data('remember', { text });
    }
    expect(await current(team)).toEqual(['state=Zustand']);
  });

  test('a model that refuses optional settings and thinks aloud first is understood', async () => {
    model.script = ({ body }) => {
      const names = ['temperature', 'max_completion_tokens', 'tool_choice'];
      const refused = Number(body.max_tokens) > 2048 ? 'max_tokens' : names.find((name) => name in body);
      if (refused) return { status: 400, error: `Unsupported parameter: '${refused}'` };
      const thinking = '{"facts": [{"subject": "decoy", "value": "Redux"}]}';
      return { thinking, text: `\`\`\`json\n${JSON.stringify(redux)}\n\`\`\`` };
    };
    await team.data('remember', { text: 'We use Redux for state' });
    expect(await current(team)).toEqual(['state=Redux']);
  });

  test("health shows the provider's reason", async () => {
    model.script = () => ({ status: 403, error: 'This model is not enabled for your organisation' });
    expect(await team.text('health')).toContain('not enabled for your organisation');
  });

  test('the model sees a commit hash, and not the password beside it', async () => {
    const hash = '9fceb02d0ae598e95dc970b74767f19372d61af8';
    model.script = () => undefined;
    await team.data('remember', { text: `Deployed ${hash} against postgres://app:hunter2secret@db.example.com/app` });
    expect(JSON.stringify(model.requests)).toContain(hash);
    expect(JSON.stringify(model.requests)).not.toContain('hunter2secret');
  });

  test('a long fact is not cut in the middle of an emoji, which providers refuse', async () => {
    await state(team, { subject: 'mood', value: `a${'🙂'.repeat(200)}` });
    model.script = () => undefined;
    await team.data('remember', { text: 'My mood is fine' });
    expect(model.requests[0]?.input.current?.map(({ value }) => value.isWellFormed())).toEqual([true]);
  });

  test('no prompt mixes two tenants whose calls interleave on two connections', async () => {
    const teams = { apple: team, berry: await newTeam() };
    model.script = ({ input: { message } }) =>
      message ? { json: { facts: [{ subject: 'fruit', value: message.split(': ')[1], op: 'add' }] } } : undefined;
    const calls = Object.entries(teams).flatMap(([fruit, client]) =>
      [1, 2, 3, 4].map(async (number) => {
        await client.data('remember', { text: `Another fruit: ${fruit} ${number}` });
        expect((await client.data('recall', { question: 'Which fruit?' })).answer).toContain(fruit);
      }),
    );
    await Promise.all(calls);
    const fruits = model.requests.map(({ input }) => new Set(JSON.stringify(input).match(/apple|berry/g)).size);
    expect(fruits).toEqual(new Array(16).fill(1));
  });
});
