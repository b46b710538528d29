import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import { type Binding, boundTools } from './bound-tools.ts';
import type { Vayl } from './client.ts';

/** Memory tools for LangChain and LangGraph, bound to one space. */
export async function vaylTools(vayl: Vayl, binding: Binding): Promise<StructuredToolInterface[]> {
  return (await boundTools(vayl, binding)).map(({ name, description, inputSchema, run }) =>
    tool((args, { signal }) => run(args as object, signal), { name, description, schema: inputSchema }),
  );
}
