import { readFileSync } from 'node:fs';
import type { Advertised } from '@vayl/runtime/mcp';
import { shipped } from './installation.ts';

/** The memory tools as the build listed them, so that a handshake loads none of their code. */
export function advertisedTools(which: 'all' | 'core'): Advertised[] {
  return JSON.parse(readFileSync(shipped('apps/cli/dist/tools.json'), 'utf8'))[which];
}
