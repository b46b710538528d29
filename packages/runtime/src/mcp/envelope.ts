import type { CallToolResult, Tool as ListedTool } from '@modelcontextprotocol/server';
import type { Tool, ToolResult } from '../tool.ts';

/** All that the protocol needs of a tool. It is plain data, so it can be served before the tool's code is loaded. */
export type Advertised = Pick<Tool, 'name' | 'title' | 'description' | 'set' | 'effect' | 'openWorld' | 'schema'>;

export function listedTool(tool: Advertised, requiresApproval = false): ListedTool {
  const { name, title, description, effect, openWorld = false, schema } = tool;
  return {
    name,
    title,
    description,
    inputSchema: schema as ListedTool['inputSchema'],
    // Every hint is stated, because MCP takes an absent one to mean destructive and open-world.
    annotations: {
      title,
      readOnlyHint: effect === 'read',
      destructiveHint: effect === 'destructive',
      idempotentHint: effect === 'destructive',
      openWorldHint: openWorld,
    },
    ...(requiresApproval && { _meta: { 'vayl/requiresApproval': true } }),
  };
}

/** Clients written for Vayl 0.7 expect FastMCP's wrapping, and read a denial or failure as ordinary text. */
export function callResult(tool: Advertised, { outcome, text, unparsed }: ToolResult): CallToolResult {
  return {
    _meta: { fastmcp: { wrap_result: true }, 'vayl/outcome': outcome },
    content: [{ type: 'text', text }],
    structuredContent: { result: text },
    isError: tool.set === 'workspace' ? outcome !== 'ok' : unparsed === true,
  };
}
