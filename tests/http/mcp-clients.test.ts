import { randomUUID } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newTenant, shared } from '../support/suite.ts';
import { MCP_CLIENTS, type McpClient, type Target } from './mcp-clients.ts';

const TRANSPORTS: Record<string, () => Promise<Target>> = {
  HTTP: async () => ({ url: `${shared.url}/mcp`, key: (await newTenant()).key }),
  stdio: async () => ({ settings: { ...shared.env, VAYL_EMBEDDER: 'none', VAYL_USER_ID: randomUUID() } }),
};

async function say(client: McpClient, name: string, args: Record<string, unknown>): Promise<string> {
  const result = await client.callTool({ name, arguments: args });
  const [{ text }] = result.content as [{ text: string }];
  expect(result).toMatchObject({
    isError: false,
    structuredContent: { result: text },
    _meta: { 'vayl/outcome': 'ok' },
  });
  return text;
}

describe.each(MCP_CLIENTS)('$name', ({ connect }) => {
  test.each(Object.entries(TRANSPORTS))('is told Zustand after a switch from Redux, over %s', async (_, target) => {
    const client = await connect(await target());
    onTestFinished(() => client.close());
    expect(client.getInstructions()).toContain('remember');
    expect((await client.listTools()).tools).toContainEqual(
      expect.objectContaining({ name: 'remember', title: 'Remember (extract & reconcile facts)' }),
    );

    expect(await say(client, 'remember', { text: 'We use Redux for state' })).toMatch(/^Stored: \[ADD\] \w+ = Redux/);
    const switched = await say(client, 'remember', { text: 'We switched from Redux to Zustand' });
    const [, subject] = /^Stored: \[SUPERSEDE\] (\w+) = Zustand/.exec(switched) ?? [];
    expect(subject, switched).toBeDefined();

    const answer = await say(client, 'recall', { question: 'What do we use for state?' });
    expect(answer.split('\n')[0]).toContain('Zustand');
    expect(answer).not.toContain('Redux');
    expect(await say(client, 'history', { subject })).toMatch(
      /1\. Redux {2}\[SUPERSEDED\].*2\. Zustand {2}\[ACTIVE\]/s,
    );

    const loose = { limit: '5', filter: '{}', cursor: null, user_id: '', agent_id: null };
    expect(await say(client, 'list_memories', loose)).toContain(`• ${subject} = Zustand`);
    expect(await client.callTool({ name: 'recall' })).toMatchObject({ isError: true });
    await expect(client.callTool({ name: 'recal' })).rejects.toThrow("Unknown tool 'recal'");
  });
});
