import type { ToolListing, Vayl } from './client.ts';
import { VaylError } from './error.ts';
import type { ToolName } from './tool-types.ts';

/** Whose memory the tools touch. It is set in code, and the model is never shown it. */
export interface Binding {
  userId: string;
  agentId?: string;
  runId?: string;
  /** What writes are recorded as coming from. A source can carry trust, so the model does not choose it either. */
  source?: string;
  /** By default those that an agent needs from day to day. Each must work on one space. */
  tools?: ToolName[];
}

export interface BoundTool extends Pick<ToolListing, 'name' | 'description' | 'inputSchema'> {
  /** A refusal resolves to its text, so that the model can correct its call. */
  run(args: object, signal?: AbortSignal): Promise<string>;
}

const EVERYDAY: ToolName[] = ['remember', 'recall', 'forget', 'history', 'list_memories', 'check_before_act'];

/** Tools that work on one space, in a form that any agent framework can wrap. */
export async function boundTools(vayl: Vayl, binding: Binding): Promise<BoundTool[]> {
  // The server reads a blank user as the default one, where every such caller would share one memory.
  if (!binding.userId?.trim()) throw new TypeError('userId must name a user.');
  const fixed: Record<string, string | undefined> = {
    user_id: binding.userId,
    agent_id: binding.agentId,
    run_id: binding.runId,
    source: binding.source,
    also_user_ids: undefined,
    idempotency_key: undefined,
  };
  const listed = await vayl.tools();

  return (binding.tools ?? EVERYDAY).map((name) => {
    const tool = listed.find((known) => known.name === name);
    const properties = tool?.inputSchema.properties ?? {};
    if (!tool || !('run_id' in properties)) throw new TypeError(`'${name}' is not a tool that works on one space.`);
    const own = Object.fromEntries(Object.entries(fixed).filter(([argument]) => argument in properties));
    return {
      name,
      description: tool.description,
      inputSchema: {
        type: 'object',
        properties: Object.fromEntries(Object.entries(properties).filter(([argument]) => !(argument in own))),
        required: (tool.inputSchema.required ?? []).filter((argument) => !(argument in own)),
      },
      async run(args, signal) {
        try {
          return (await vayl.call(name, { ...args, ...own } as never, { signal })).text;
        } catch (error) {
          if (error instanceof VaylError && (error.outcome === 'invalid' || error.outcome === 'denied'))
            return error.message;
          throw error;
        }
      },
    };
  });
}
