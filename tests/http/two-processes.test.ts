import { expect, onTestFinished, test } from 'vitest';
import { emptyStore } from '../support/suite.ts';
import { MCP_CLIENTS, type McpClient } from './mcp-clients.ts';

const remember = (client: McpClient, subject: string) =>
  client.callTool({ name: 'remember', arguments: { facts: [{ subject, value: 'kept' }] } });

async function count(client: McpClient): Promise<number | undefined> {
  const { structuredContent } = await client.callTool({ name: 'list_memories' });
  return JSON.stringify(structuredContent).match(/= kept/g)?.length;
}

test("two stdio processes that start together on a new store see each other's writes, and one outlives the other", async () => {
  const settings = await emptyStore();
  const clients = await Promise.all(MCP_CLIENTS.slice(0, 2).map(({ connect }) => connect({ settings })));
  onTestFinished(async () => void (await Promise.all(clients.map((client) => client.close()))));
  await Promise.all(
    clients.map(async (client, process) => {
      for (let fact = 0; fact < 20; fact++) await remember(client, `fact_${process}_${fact}`);
    }),
  );
  expect(await Promise.all(clients.map(count))).toEqual([40, 40]);

  const [leaving, staying] = clients;
  await leaving.close();
  await remember(staying, 'afterwards');
  expect(await count(staying)).toBe(41);
});
