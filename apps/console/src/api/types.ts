import type { ToolArguments, ToolData } from '@vayl/client';

export type Access = ToolData<'get_access'>;
export type Fact = ToolData<'list_memories'>['facts'][number];
export type Space = Required<Pick<ToolArguments<'list_memories'>, 'user_id' | 'agent_id' | 'run_id'>>;
export type Principal = ToolData<'list_principals'>['principals'][number];
