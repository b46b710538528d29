import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const exec = promisify(execFile);

// Postgres refuses to run as root, so root runs it as nobody, from a folder that nobody can read.
const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;
const unprivileged = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
const prefix = process.env.SERVICES_PREFIX ?? (isRoot ? '/opt/vayl-services' : join(homedir(), '.cache/vayl/services'));

export interface Service {
  url: string;
  /** Stops it and keeps its data and port, so that `resume` brings it back. */
  interrupt(signal?: NodeJS.Signals): Promise<void>;
  resume(): Promise<void>;
  stop(): Promise<void>;
}

export async function program(name: string): Promise<string> {
  const path = join(prefix, 'bin', name);
  if (!existsSync(path)) {
    await exec('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      'postgresql',
      'pgvector',
      'redis-server',
    ]).catch((cause: unknown) => {
      throw new Error(
        `${path} is missing and micromamba could not install it. Install micromamba, or set SERVICES_PREFIX.`,
        { cause },
      );
    });
  }
  return path;
}

// The system hands out ports from 32768 up, and could give one of those away before its service binds it, or while
// that is interrupted. So each process takes its ports from a block of its own below them.
const PORTS = { first: 12_000, blocks: 500, inBlock: 40 };
let portsTried = 0;

export async function freePort(): Promise<string> {
  for (let tries = 0; tries < PORTS.inBlock; tries++) {
    const port = PORTS.first + (process.pid % PORTS.blocks) * PORTS.inBlock + (portsTried++ % PORTS.inBlock);
    const probe = createServer().listen(port, '127.0.0.1');
    if (!(await once(probe, 'listening').catch(() => null))) continue;
    await once(probe.close(), 'close');
    return String(port);
  }
  throw new Error('no port is free');
}

export async function serviceFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'vayl-service-'));
  if (isRoot) await chown(folder, NOBODY, NOBODY);
  return folder;
}

/** Runs a server in a folder of its own until it prints `ready`. */
export async function startService(
  url: string,
  folder: string,
  [command = '', ...args]: string[],
  ready: RegExp,
): Promise<Service> {
  const launch = async (): Promise<Service['interrupt']> => {
    const child = spawn(command, args, { cwd: folder, stdio: ['ignore', 'pipe', 'pipe'], ...unprivileged });
    const exited = once(child, 'close');
    let output = '';
    await new Promise<void>((resolve, reject) => {
      const watch = (chunk: Buffer): void => {
        output = (output + chunk).slice(-4000);
        if (ready.test(output)) resolve();
      };
      child.stdout.on('data', watch);
      child.stderr.on('data', watch);
      exited.then(() => reject(new Error(`${command} did not start:\n${output}`)), reject);
    });
    return async (signal = 'SIGINT') => {
      child.kill(signal);
      await exited;
    };
  };
  let interrupt = await launch();
  return {
    url,
    interrupt: (signal) => interrupt(signal),
    async resume() {
      interrupt = await launch();
    },
    async stop() {
      await interrupt();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** A new cluster with pgvector available. `settings` are `name=value` pairs. The URL is a superuser's. */
export async function startPostgres(settings: string[] = []): Promise<Service> {
  const [folder, port] = [await serviceFolder(), await freePort()];
  const options = ['-D', folder, '-U', 'postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync'];
  await exec(await program('initdb'), options, { cwd: folder, ...unprivileged });
  const all = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', ...settings];
  const command = [await program('postgres'), '-D', folder, ...all.flatMap((setting) => ['-c', setting])];
  return startService(`postgres://postgres@127.0.0.1:${port}/postgres`, folder, command, /ready to accept connections/);
}

export async function startRedis(): Promise<Service> {
  const [folder, port] = [await serviceFolder(), await freePort()];
  const command = [await program('redis-server'), '--port', port, '--bind', '127.0.0.1', '--save', ''];
  return startService(`redis://127.0.0.1:${port}`, folder, command, /Ready to accept connections/);
}
