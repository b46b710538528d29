import { onTestFinished } from 'vitest';
import type { RestClient } from '../support/rest.ts';
import { asEmbedder, type Script, startScriptedModel } from '../support/scripted-model.ts';
import { ownServer, replica } from '../support/suite.ts';

export type Given = [subject: string, value: string, entity?: string];

export async function tell(client: RestClient, given: Given[], args: object = {}): Promise<number[]> {
  const facts = given.map(([subject, value, entity]) => ({ subject, value, entity }));
  const { changes } = await client.data<{ changes: { id: number }[] }>('remember', { facts, ...args });
  return changes.map(({ id }) => id);
}

export async function answer(client: RestClient, question: string, args: object = {}): Promise<string | null> {
  return (await client.data('recall', { question, ...args })).answer;
}

/** The values of the facts that a recall returns, best first. */
export async function values(client: RestClient, question: string, args: object = {}): Promise<string[]> {
  const { facts } = await client.data<{ facts: { value: string }[] }>('recall', { question, ...args });
  return facts.map(({ value }) => value);
}

/**
 * A new tenant, on a server that takes its chat model or its embedder from a scripted one. A server re-embeds all of
 * its store, so one with an embedder of its own has a store of its own.
 */
export async function withModel(role: 'chat' | 'embedder', script?: Script) {
  const model = await startScriptedModel(script);
  onTestFinished(model.close);
  const server =
    role === 'chat'
      ? await replica({ LLM_PROVIDER: 'openai', OPENAI_BASE_URL: model.openaiUrl, OPENAI_MODEL: 'scripted' })
      : await ownServer(asEmbedder(model));
  return { client: await server.operator.newTenant(), model, server };
}
