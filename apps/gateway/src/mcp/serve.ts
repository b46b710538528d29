import {
  classifyInboundRequest,
  createMcpHandler,
  isJsonContentType,
  type JSONRPCMessage,
  ProtocolErrorCode,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import type { Runtime } from '@vayl/runtime';
import { dropNullArguments, type McpServerFactory } from '@vayl/runtime/mcp';
import type { Context } from 'hono';
import type { Env } from '../env.ts';
import { logFault } from '../faults.ts';
import { isJsonObject, parseJson } from '../json.ts';
import { answerWithEvent } from './event-stream.ts';

const MAX_DEPTH = 64;

/** Answers one POST of MCP's streamable HTTP transport, statelessly, in either protocol generation. */
export function serveMcp(c: Context<Env>, runtime: Runtime, factory: McpServerFactory): Response | Promise<Response> {
  const { headers } = c.env.incoming;
  if (!headers.accept?.includes('application/json') || !headers.accept.includes('text/event-stream')) {
    return refuse(c, 406, 'Not Acceptable: Client must accept both application/json and text/event-stream');
  }
  if (!isJsonContentType(headers['content-type'] ?? null)) {
    return refuse(c, 415, 'Unsupported Media Type: Content-Type must be application/json');
  }
  const body = parseJson(c.get('body'));
  if (body === undefined) return refuse(c, 400, 'Parse error: the body is not JSON', ProtocolErrorCode.ParseError);
  // A batch would run many calls on one check of the credential and the rate limit. MCP dropped them in 2025-06-18.
  if (!isJsonObject(body)) return refuse(c, 400, 'Invalid Request: send one JSON-RPC object, not a batch or a value');
  if (nestsTooDeeply(body)) return refuse(c, 400, `Invalid Request: nested more than ${MAX_DEPTH} levels deep`);
  dropNullArguments(body);

  const createServer = () =>
    factory({
      call: (tool, args) => runtime.call(tool, args, c.get('caller'), c.get('requestId')),
      onError: (error) => logFault(runtime.log, c, error),
    });

  // The SDK's handler serves 2026 requests and words the protocol's refusals. It answers 2025 requests through two
  // web streams, so those that it would accept go straight to the server.
  if (!isValid2025Message(body, headers['mcp-protocol-version'])) {
    return createMcpHandler(createServer).fetch(c.req.raw, { parsedBody: body });
  }
  // A stateless server has no use for a notification or a response.
  if (!('method' in body && 'id' in body)) return c.body(null, 202);
  return answerWithEvent(createServer(), body, c.env.outgoing);
}

function refuse(c: Context<Env>, status: 400 | 406 | 415, message: string, code = ProtocolErrorCode.InvalidRequest) {
  return c.json({ jsonrpc: '2.0', id: 'server-error', error: { code, message } }, status);
}

function isValid2025Message(body: unknown, versionHeader: string | string[] | undefined): body is JSONRPCMessage {
  if (versionHeader !== undefined && !SUPPORTED_PROTOCOL_VERSIONS.includes(String(versionHeader))) return false;
  return classifyInboundRequest({ httpMethod: 'POST', body }).kind === 'legacy';
}

/** The SDK's schemas recurse into capabilities and metadata. They leave a tool's arguments for the tool to judge. */
function nestsTooDeeply(message: Record<string, unknown>): boolean {
  const toolArguments = message.method === 'tools/call' && isJsonObject(message.params) && message.params.arguments;
  const exceeds = (value: unknown, room: number): boolean =>
    typeof value === 'object' &&
    value !== null &&
    value !== toolArguments &&
    (room === 0 || Object.values(value).some((inner) => exceeds(inner, room - 1)));
  return exceeds(message, MAX_DEPTH);
}
