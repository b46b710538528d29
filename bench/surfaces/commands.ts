import { randomBytes } from 'node:crypto';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Environment, run } from '../../tests/support/commands.ts';
import { restClient } from '../../tests/support/rest.ts';
import { type Server, startServer } from '../../tests/support/server.ts';
import { measure } from '../load/measure.ts';
import { sampleFact } from '../load/sample-facts.ts';

/** A slow command is run once: no run begins after this many seconds. */
const SECONDS = 2.5;
const FACT = sampleFact(42);
const RECALL = { question: FACT.question };

const STDIO_SESSION = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '0' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/call', params: { name: 'recall', arguments: RECALL } },
]
  .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  .join('');

function csvOf(size: number): string {
  const rows = Array.from({ length: size }, (_, n) => sampleFact(n));
  return `entity,subject,value\n${rows.map(({ entity, attribute, value }) => `${entity},${attribute},${value}\n`).join('')}`;
}

/** Each command from its start to its exit. The server is stopped first, so each opens the store for itself. */
export async function timeCommands(server: Server, size: number, runs: number): Promise<[string, number][]> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'vayl-bench-'));
  const file = (name: string): string => join(folder.path, name);
  let env: Environment = { ...server.env, CLAUDE_CONFIG_DIR: folder.path, XDG_CONFIG_HOME: folder.path };

  const figures: [string, number][] = [];
  async function time(label: string, operation: (n: number) => Promise<unknown>): Promise<void> {
    let n = 0;
    const { p50 } = await measure(() => () => operation(n++), { clients: 1, seconds: SECONDS, most: runs });
    figures.push([label, p50]);
  }
  async function vayl(args: string[], expected: string, input?: string): Promise<void> {
    const { code, stdout, stderr } = await run('vayl', args, env, input);
    if (code !== 0 || !stdout.includes(expected)) throw new Error(`vayl ${args[0]} failed: ${stdout}${stderr}`);
  }

  const client = restClient(server.url, server.key);
  const { public_key } = await client.data('export_public_key');
  const { receipt_id } = await client.data('attest', { subject: FACT.subject });
  await writeFile(file('receipt.json'), JSON.stringify(await client.data('verify_receipt', { receipt_id })));
  await writeFile(file('facts.csv'), csvOf(size));
  const recall = () => vayl(['call', 'recall', JSON.stringify(RECALL)], FACT.value);
  await time('`vayl call recall`, beside a server', recall);
  await server.stop();

  await time('`vayl call recall`', recall);
  await time('`vayl serve`, until it listens, and stopping', async () => (await startServer(env, server.key)).stop());
  await time('`vayl mcp`, a session of one recall', () => vayl(['mcp'], FACT.value, STDIO_SESSION));
  await time('`vayl context`', () => vayl(['context', '--user', 'default'], 'Current facts'));
  await time('`vayl connect`', () => vayl(['connect', 'claude-code', '--global'], 'has the server'));
  await time('`vayl doctor`', () => vayl(['doctor'], 'can run'));
  await time('`vayl migrate`', () => vayl(['migrate'], 'up to date'));
  await time('`vayl verify`, a receipt', () => vayl(['verify', file('receipt.json'), '--key', public_key], 'VALID'));
  await time('`vayl export --user`', (n) => vayl(['export', file(`user-${n}`), '--user', 'default'], `${size} facts`));
  await time('`vayl export`', (n) => vayl(['export', file(`tenant-${n}`)], 'Exported'));
  await time('`vayl rotate-key`', () => {
    if (env.VAYL_KEY) env = { ...env, VAYL_KEY_PREVIOUS: env.VAYL_KEY, VAYL_KEY: randomBytes(32).toString('hex') };
    return vayl(['rotate-key'], 'Rotated');
  });
  await time('`vayl import`, as many facts from CSV', (n) =>
    vayl(['import', file('facts.csv'), '--user', `copy_${n}`], `${size} ADD`),
  );
  // A store holds an API key only once, so the tenant is restored into a new one.
  await time('`vayl import`, the tenant into a new embedded store', (n) => {
    env = { VAYL_DB: file(`store-${n}`), VAYL_EMBEDDER: 'none' };
    return vayl(['import', file('tenant-0')], `${size} facts`);
  });
  await time('`vayl demo`', () => vayl(['demo'], 'Zustand'));
  return figures;
}
