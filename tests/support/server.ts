import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, environment, executable, run } from './commands.ts';
import { restClient } from './rest.ts';

export interface Server {
  url: string;
  /** The operator's key. */
  key: string;
  /** Its settings, with which other commands open the same store. */
  env: Environment;
  pid: number;
  /** All that it has printed, on both streams. */
  output(): string;
  /** Resolves to its exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

const UNLIMITED = {
  VAYL_RATE_PER_MIN: '0',
  VAYL_KEY_RATE_PER_MIN: '0',
  VAYL_ASK_RATE_PER_MIN: '0',
  VAYL_ACTION_RATE_PER_MIN: '0',
};

/**
 * Starts the built server on a free port, on the store that `settings` names, with no rate limits and no embedder
 * unless they say otherwise. It issues an operator key, unless it is given one that the store already has.
 */
export async function startServer(settings: Environment, key?: string): Promise<Server> {
  const env = { VAYL_PORT: '0', VAYL_EMBEDDER: 'none', ...UNLIMITED, ...settings };
  const child = spawn(process.execPath, [executable('vayl-server')], {
    env: environment(env),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'close');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', (chunk) => (output += chunk));
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const [, listening] = /listening on (http\S+)\s/.exec(output) ?? [];
      if (listening) resolve(listening);
    });
    exited.then(() => reject(new Error(`vayl-server did not start:\n${output}`)), reject);
  });
  return {
    url,
    key: key ?? (await issueOperatorKey(env)),
    env,
    pid: child.pid ?? 0,
    output: () => output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await exited;
      return child.exitCode;
    },
  };
}

async function issueOperatorKey(env: Environment): Promise<string> {
  const { stdout, stderr } = await run(
    'vayl',
    ['call', 'create_principal', '{"name": "operator", "role": "admin"}'],
    env,
  );
  const [key] = /vayl_sk_\S+/.exec(stdout) ?? [];
  if (!key) throw new Error(`no key was issued:\n${stdout}${stderr}`);
  return key;
}

/** Waits until the embedding model has been fetched and loaded. */
export async function embedderReady({ url, key }: Pick<Server, 'url' | 'key'>): Promise<void> {
  for (let tries = 0; ; tries++) {
    const { embedder } = await restClient(url, key).data<{ embedder: { ok: boolean; detail: string } }>('health');
    if (embedder.ok) return;
    if (tries === 1200) throw new Error(`the embedder is not ready: ${embedder.detail}`);
    await sleep(500);
  }
}
