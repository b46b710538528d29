import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import type { Tool, ToolResult } from '../tool.ts';
import { callResult, listedTool } from './envelope.ts';
import { instructionsFor } from './instructions.ts';
import { fillPrompt, type Prompt } from './prompt.ts';

export interface ToolCaller {
  call(tool: Tool, args: unknown): Promise<ToolResult>;
  /** Receives whatever `call` throws. The client is told only that there was an internal error. */
  onError?(error: unknown): void;
}

/** How the tools appear to one caller. */
export interface ToolView {
  offers(tool: Tool): boolean;
  requiresApproval(tool: Tool): boolean;
}

export type McpServerFactory = (caller: ToolCaller, view?: ToolView) => Server;

function unknown(kind: 'tool' | 'prompt', name: string): ProtocolError {
  const message = `Unknown ${kind} '${name.slice(0, 64)}'. ${kind}s/list names the ${kind}s served here.`;
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

/**
 * Does everything that depends only on the tools once, so that a server for one HTTP request is cheap to make.
 * A tool that is not in `tools`, or that the view does not offer, does not exist for that server.
 */
export function mcpServerFactory(tools: readonly Tool[], version: string, prompts: Prompt[] = []): McpServerFactory {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const listed = tools.map((tool) => listedTool(tool));
  const info = { name: 'vayl', version };
  const capabilities = prompts.length > 0 ? { tools: {}, prompts: {} } : { tools: {} };
  const options = { capabilities, instructions: instructionsFor(byName) };

  return ({ call, onError }, view) => {
    const guardedCall: ToolCaller['call'] = async (tool, args) => {
      try {
        return await call(tool, args);
      } catch (error) {
        // The SDK sends a thrown error's message to the client, and a driver's message can quote stored text.
        onError?.(error);
        throw new ProtocolError(ProtocolErrorCode.InternalError, 'Internal error');
      }
    };

    const server = new Server(info, options);
    server.setRequestHandler('tools/list', () => ({
      tools: view ? tools.filter(view.offers).map((tool) => listedTool(tool, view.requiresApproval(tool))) : listed,
    }));
    server.setRequestHandler('tools/call', async ({ params }) => {
      const tool = byName.get(params.name);
      if (!tool || view?.offers(tool) === false) throw unknown('tool', params.name);
      return callResult(tool, await guardedCall(tool, params.arguments ?? {}));
    });
    if (prompts.length === 0) return server;

    server.setRequestHandler('prompts/list', () => ({ prompts: prompts.map(({ plan: _, ...prompt }) => prompt) }));
    server.setRequestHandler('prompts/get', ({ params }) => {
      const prompt = prompts.find(({ name }) => name === params.name);
      if (!prompt) throw unknown('prompt', params.name);
      return fillPrompt(prompt, params.arguments ?? {}, guardedCall);
    });
    return server;
  };
}
