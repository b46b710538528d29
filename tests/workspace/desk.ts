import { text } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';
import { serveOnLoopback } from '../support/loopback.ts';
import { state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';

export const GRANTS = 'assistant:read,assistant:write';
export const LOOPBACK = { VAYL_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.0/8' };

/** The official client, on a workspace endpoint. */
export async function assistant({ url, key }: Pick<RestClient, 'url' | 'key'>, path = '/api/mcp') {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(path, url), { requestInit }));
  onTestFinished(() => client.close());
  const call = async (name: string, args: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return { text: content[0]?.type === 'text' ? content[0].text : '', isError };
  };
  return {
    client,
    call,
    /** The text of a call that must succeed. */
    async text(name: string, args?: Record<string, unknown>): Promise<string> {
      const result = await call(name, args);
      if (result.isError) throw new Error(`${name}: ${result.text}`);
      return result.text;
    },
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    async prompt(name: string, args: Record<string, string> = {}): Promise<string> {
      const [message] = (await client.getPrompt({ name, arguments: args })).messages;
      return message?.content.type === 'text' ? message.content.text : '';
    },
  };
}

interface Received {
  id: string;
  type: string;
  data: Record<string, unknown>;
}

/** Subscribes a loopback receiver that keeps only what carries a valid signature. `status` is what it answers. */
export async function receiver(admin: RestClient, events: string[], host = '127.0.0.1') {
  const inbox = { status: 204 as number | 'down', paths: new Set<unknown>(), received: [] as Received[], webhook: '' };
  const server = await serveOnLoopback(async (request, response) => {
    inbox.paths.add(request.url);
    if (inbox.status === 'down') return void request.socket.destroy();
    const headers = request.headers as Record<string, string>;
    const event = new Webhook((await created).secret).verify(await text(request), headers) as Received;
    if (inbox.status < 300) inbox.received.push({ ...event, id: headers['webhook-id'] ?? '' });
    response.writeHead(inbox.status, { location: '/elsewhere' }).end();
  });
  onTestFinished(server.close);
  const created = admin.data('create_webhook', { url: server.url.replace('127.0.0.1', host), events });
  inbox.webhook = (await created).id;
  return inbox;
}

/** One customer's night: a conversation, a lead, an appointment, a decision, an escalation and a gap. */
export async function night(agent: RestClient, user_id: string, word: string) {
  const said = (text: string, speaker = 'customer') => ({ user_id, conversation_id: `chat-${user_id}`, speaker, text });
  await state(agent, { subject: 'plan', value: `${word} plan` }, said(`I am on the ${word} plan`));
  await state(agent, { subject: 'interest', value: `${word} seats` }, { user_id, metadata: { category: 'lead' } });
  await state(agent, { subject: 'demo', value: `${word} Friday` }, { user_id, metadata: { category: 'appointment' } });
  const unsure = { subject: 'plan', value: `${word} trial`, confidence: 0.4 };
  const flagged = await state(agent, unsure, said(`Maybe I am on the ${word} trial now`));
  await agent.data('record_decision', { user_id, action_summary: `Quoted the ${word} price`, question: 'Which plan?' });
  await agent.data('recall', { user_id, agent_id: 'faq', question: `Is parking free near ${word}ville?` });
  return { escalation: flagged.id, conversation: `chat-${user_id}` };
}
