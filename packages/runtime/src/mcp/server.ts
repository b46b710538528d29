import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import type { Tool, ToolResult } from '../tool.ts';
import { callResult, listedTool } from './envelope.ts';
import { instructionsFor } from './instructions.ts';

export interface ToolCaller {
  call(tool: Tool, args: unknown): Promise<ToolResult>;
  /** Receives whatever `call` throws. The client is told only that there was an internal error. */
  onError?(error: unknown): void;
}

export type McpServerFactory = (caller: ToolCaller) => Server;

/**
 * Does everything that depends only on the tools once, so that a server for one HTTP request is cheap to make.
 * A tool that is not in `tools` does not exist for that server.
 */
export function mcpServerFactory(tools: readonly Tool[], version: string): McpServerFactory {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const listed = tools.map(listedTool);
  const info = { name: 'vayl', version };
  const options = { capabilities: { tools: {} }, instructions: instructionsFor(byName) };

  return ({ call, onError }) => {
    const server = new Server(info, options);
    server.setRequestHandler('tools/list', () => ({ tools: listed }));
    server.setRequestHandler('tools/call', async ({ params }) => {
      const tool = byName.get(params.name);
      if (!tool) {
        const message = `Unknown tool '${params.name.slice(0, 64)}'. tools/list names the tools served here.`;
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
      }
      try {
        return callResult(tool, await call(tool, params.arguments ?? {}));
      } catch (error) {
        // The SDK sends a thrown error's message to the client, and a driver's message can quote stored text.
        onError?.(error);
        throw new ProtocolError(ProtocolErrorCode.InternalError, 'Internal error');
      }
    });
    return server;
  };
}
