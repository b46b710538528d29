import { jsonSchema, type ToolSet, tool } from 'ai';
import { type Binding, boundTools } from './bound-tools.ts';
import type { Vayl } from './client.ts';

/** Memory tools for the Vercel AI SDK, bound to one space. */
export async function vaylTools(vayl: Vayl, binding: Binding): Promise<ToolSet> {
  return Object.fromEntries(
    (await boundTools(vayl, binding)).map(({ name, description, inputSchema, run }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema<object>(inputSchema),
        execute: (args, { abortSignal }) => run(args, abortSignal),
      }),
    ]),
  );
}
