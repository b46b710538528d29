import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import type { Tool, ToolResult } from '../tool.ts';
import { type Advertised, callResult, listedTool } from './envelope.ts';
import { instructionsFor } from './instructions.ts';
import { fillPrompt, type Prompt } from './prompt.ts';

export interface ToolCaller<T = Tool> {
  call(tool: T, args: unknown): Promise<ToolResult>;
  /** Receives whatever `call` throws. The client is told only that there was an internal error. */
  onError?(error: unknown): void;
}

/** How the tools appear to one caller. */
interface ToolView<T = Tool> {
  offers(tool: T): boolean;
  requiresApproval(tool: T): boolean;
}

export type McpServerFactory<T = Tool> = (caller: ToolCaller<T>, view?: ToolView<T>) => Server;

function unknown(kind: 'tool' | 'prompt', name: string): ProtocolError {
  const message = `Unknown ${kind} '${name.slice(0, 64)}'. ${kind}s/list names the ${kind}s served here.`;
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

/**
 * Does everything that depends only on the tools once, so that a server for one HTTP request is cheap to make.
 * A tool that is not in `tools`, or that the view does not offer, does not exist for that server.
 */
export function mcpServerFactory<T extends Advertised>(
  tools: readonly T[],
  version: string,
  prompts: Prompt<T>[] = [],
): McpServerFactory<T> {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const listed = tools.map((tool) => listedTool(tool));
  const info = { name: 'vayl', version };
  const capabilities = prompts.length > 0 ? { tools: {}, prompts: {} } : { tools: {} };
  const options = { capabilities, instructions: instructionsFor(byName) };

  return ({ call, onError }, view) => {
    const guardedCall: ToolCaller<T>['call'] = async (tool, args) => {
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
