import type { ToolTypes } from '@vayl/runtime';

export type ToolName = keyof ToolTypes;
export type ToolArguments<Name extends ToolName> = ToolTypes[Name]['args'];
export type ToolData<Name extends ToolName> = ToolTypes[Name]['data'];
