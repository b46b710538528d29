import type { Caller } from '../access/caller.ts';
import { pause } from './settings.ts';

/** Why this caller may not write or act now, or null if it may. Only the agent role is ever paused. */
export function pauseNotice({ role, tenant }: Caller): string | null {
  const paused = role === 'agent' ? pause.get(tenant) : null;
  return paused && `a supervisor paused this workspace's agents at ${paused.at}. Wait until they are resumed.`;
}
