// This entry loads neither the database nor a model, so that a stdio handshake is answered at once.
export type { Advertised } from './envelope.ts';
export { dropNullArguments } from './null-arguments.ts';
export { type McpServerFactory, mcpServerFactory, type ToolCaller } from './server.ts';
export { serveMcpOverStdio } from './stdio.ts';
