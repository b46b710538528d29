import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { type Environment, environment, executable } from '../support/commands.ts';

/** What the official clients have in common. */
export interface McpClient {
  listTools(): Promise<{ tools: { name: string }[] }>;
  callTool(params: { name: string; arguments?: Record<string, unknown> }): Promise<Record<string, unknown>>;
  getInstructions(): string | undefined;
  close(): Promise<void>;
}

/** An MCP route with its key, or the settings with which to start `vayl-mcp`. */
export type Target = { url: string; key: string } | { settings: Environment };

const INFO = { name: 'test', version: '0' };
const bearer = (key: string) => ({ requestInit: { headers: { authorization: `Bearer ${key}` } } });
const launch = (settings: Environment) => ({
  command: process.execPath,
  args: [executable('vayl-mcp')],
  env: environment(settings),
});

async function connectV1(target: Target): Promise<McpClient> {
  const client = new ClientV1(INFO);
  await client.connect(
    'url' in target ? new HttpV1(new URL(target.url), bearer(target.key)) : new StdioV1(launch(target.settings)),
  );
  return client;
}

function connectV2(mode: 'legacy' | { pin: string }) {
  return async (target: Target): Promise<McpClient> => {
    const client = new Client(INFO, { versionNegotiation: { mode } });
    await client.connect(
      'url' in target
        ? new StreamableHTTPClientTransport(new URL(target.url), bearer(target.key))
        : new StdioClientTransport(launch(target.settings)),
    );
    return client;
  };
}

export const MCP_CLIENTS = [
  { name: 'SDK 1', connect: connectV1 },
  { name: 'client 2, protocol 2025', connect: connectV2('legacy') },
  { name: 'client 2, protocol 2026-07-28', connect: connectV2({ pin: '2026-07-28' }) },
];
