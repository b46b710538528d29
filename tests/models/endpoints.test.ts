import { expect, onTestFinished, test } from 'vitest';
import { type ScriptedModel, startScriptedModel } from '../support/scripted-model.ts';
import { ownServer } from '../support/suite.ts';

const credentials = ({ requests }: ScriptedModel) => new Set(requests.map(({ headers }) => headers.authorization));

test('only the servers that were chosen are called, each with its own key', async () => {
  const [chat, embedder, other] = await Promise.all([startScriptedModel(), startScriptedModel(), startScriptedModel()]);
  for (const model of [chat, embedder, other]) onTestFinished(model.close);
  chat.script = ({ task }) =>
    task === 'read' ? { json: { facts: [{ subject: 'state', value: 'Redux' }] } } : undefined;
  const { operator } = await ownServer({
    LLM_PROVIDER: 'openai',
    OPENAI_BASE_URL: chat.openaiUrl,
    OPENAI_API_KEY: 'for-chat',
    VAYL_EMBEDDER: 'remote',
    EMBED_BASE_URL: embedder.openaiUrl,
    ANTHROPIC_BASE_URL: other.url,
    ANTHROPIC_API_KEY: 'unused',
    GROQ_BASE_URL: other.openaiUrl,
    GROQ_API_KEY: 'unused',
  });

  await operator.data('remember', { text: 'We use Redux for state' });
  expect((await operator.data('recall', { question: 'What do we use for state?' })).answer).toBe('Redux');
  expect((await operator.data('health')).ok).toBe(true);

  expect(credentials(chat)).toEqual(new Set(['Bearer for-chat']));
  expect(credentials(embedder)).toEqual(new Set([undefined]));
  expect(other.requests).toEqual([]);
});

test('a password in a base URL is refused at the start, and not repeated', async () => {
  const refusal = await ownServer({ EMBED_BASE_URL: 'http://ana:hunter2@127.0.0.1/v1' }).catch(String);
  expect(refusal).toMatch(/EMBED_BASE_URL must hold no user or password/);
  expect(refusal).not.toContain('hunter2');
});
