import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { environment, executable } from '../tests/support/commands.ts';
import { newStore } from '../tests/support/store.ts';
import { measure, threeDigits } from './load/measure.ts';
import { table } from './load/table.ts';

// The time from starting a process to its first line of output.

const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '0' } };
const INITIALIZE = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`;
const store = await newStore();

const STARTS: [label: string, args: string[], expected: string][] = [
  ['Bare Node', ['-e', 'console.log("up")'], 'up'],
  ['`vayl-mcp` handshake', [executable('vayl-mcp')], 'serverInfo'],
  ['`vayl --version`', [executable('vayl'), '--version'], '.'],
  ['`vayl call list_memories`, embedded', [executable('vayl'), 'call', 'list_memories'], 'no memories'],
  ['`vayl-server` listening, embedded', [executable('vayl-server')], 'listening'],
];

async function median(args: string[], expected: string): Promise<number> {
  let ended: Promise<unknown> = Promise.resolve();
  const start = async (): Promise<void> => {
    const env = environment({ ...store.env, VAYL_PORT: '0', VAYL_EMBEDDER: 'none' });
    const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
    child.stdin.on('error', () => {}).write(INITIALIZE);
    ended = once(child, 'close');
    const [output] = await once(child.stdout, 'data');
    child.kill();
    if (!String(output).includes(expected)) throw new Error(`unexpected output: ${output}`);
  };
  const { p50 } = await measure(() => ended.then(() => start), { clients: 1, seconds: 15, most: 21 });
  await ended;
  return p50;
}

try {
  const rows: string[][] = [];
  for (const [label, args, expected] of STARTS) rows.push([label, threeDigits(await median(args, expected))]);
  console.log(table(['Start', 'Median ms'], rows));
} finally {
  await store.remove();
}
