import { serveMcpOverStdio } from '@vayl/runtime/mcp';
import { advertisedTools } from '../advertised-tools.ts';
import { mcp } from '../commands/mcp.ts';
import { version } from '../installation.ts';
import { readConnection } from './connection.ts';
import { callRemotely } from './remote.ts';

/** A write may wait on a model. */
const TIMEOUT_MS = 120_000;

/** Serves a saved connection over stdio. One that names a server is relayed, for a client that can only launch programs. */
export function serveSaved(name: string): void {
  const env = readConnection(name);
  if (!env.VAYL_URL) return void mcp(env);
  serveMcpOverStdio({
    tools: advertisedTools('all'),
    version,
    call: (tool, args) =>
      callRemotely(env, tool.name, args, TIMEOUT_MS).catch(({ message }: Error) => ({
        outcome: 'failed',
        text: `Vayl couldn't complete that: ${message}`,
        data: null,
      })),
    onError: (error) => console.error(`vayl: ${error}`),
    onClose: () => process.exit(),
  });
}
