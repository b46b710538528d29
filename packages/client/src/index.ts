export { type Binding, type BoundTool, boundTools } from './bound-tools.ts';
export { type CallOptions, type Reply, type ToolListing, Vayl } from './client.ts';
export { type Failure, VaylError } from './error.ts';
export type { ToolArguments, ToolData, ToolName } from './tool-types.ts';
export type { Connection } from './transport.ts';
