import type { CallToolResult, Tool as ListedTool } from '@modelcontextprotocol/server';

/** What MCP shows of a tool. */
export interface McpTool {
  name: string;
  title: string;
  description: string;
  set: 'memory' | 'workspace' | 'admin';
  effect: 'read' | 'write' | 'destructive';
  openWorld?: boolean;
  schema: object;
}

/** What MCP shows of a call's result. */
export interface McpResult {
  outcome: string;
  text: string;
  unparsed?: true;
}

export function listedTool({ name, title, description, effect, openWorld = false, schema }: McpTool): ListedTool {
  return {
    name,
    title,
    description,
    inputSchema: { ...schema, type: 'object' },
    // Every hint is stated, because MCP takes an absent one to mean destructive and open-world.
    annotations: {
      title,
      readOnlyHint: effect === 'read',
      destructiveHint: effect === 'destructive',
      idempotentHint: effect === 'destructive',
      openWorldHint: openWorld,
    },
  };
}

/** Clients written for Vayl 0.7 expect FastMCP's wrapping, and read a denial or failure as ordinary text. */
export function callResult(tool: McpTool, { outcome, text, unparsed }: McpResult): CallToolResult {
  return {
    _meta: { fastmcp: { wrap_result: true }, 'vayl/outcome': outcome },
    content: [{ type: 'text', text }],
    structuredContent: { result: text },
    isError: tool.set === 'workspace' ? outcome !== 'ok' : unparsed === true,
  };
}
