import { execFile, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify, stripVTControlCharacters } from 'node:util';
import { freePort } from '../../tests/support/services.ts';

export const exec = promisify(execFile);

export interface Launched {
  url: string;
  pid: number;
  stop(): Promise<unknown>;
}

interface Launch {
  command: string[];
  /** Its whole environment. */
  env: Record<string, string>;
  /** A path that answers 200 once it is ready. */
  ready: string;
}

const START_SECONDS = 600;

/** Starts a server on a free loopback port. Its output goes to a file, so that logging costs the load generator nothing. */
export async function launch(folder: string, describe: (port: string) => Launch): Promise<Launched> {
  const port = await freePort();
  const { command, env, ready } = describe(port);
  const [url, logPath] = [`http://127.0.0.1:${port}`, join(folder, `${port}.log`)];
  const log = openSync(logPath, 'w');
  const child = spawn(command[0] ?? '', command.slice(1), { cwd: folder, env, stdio: ['ignore', log, log] });
  closeSync(log);
  let running = true;
  const ended = new Promise((resolve) => child.on('close', resolve).on('error', resolve)).then(() => {
    running = false;
  });
  const stop = (): Promise<void> => {
    child.kill('SIGKILL');
    return ended;
  };
  for (const deadline = Date.now() + START_SECONDS * 1000; running && Date.now() < deadline; await sleep(200)) {
    const response = await fetch(url + ready).catch(() => undefined);
    if (response?.ok) return { url, pid: child.pid ?? 0, stop };
  }
  const failure = running ? `it was not ready in ${START_SECONDS} s` : 'it ended at start-up';
  await stop();
  const output = stripVTControlCharacters(await readFile(logPath, 'utf8'));
  throw new Error(`${failure}: ${output.trim().slice(-250)}`);
}

/** The command that runs one of this benchmark's own servers. */
export function typescript(file: URL): string[] {
  return [process.execPath, fileURLToPath(file)];
}

/** Of a process and its descendants. */
export async function residentMegabytes(pid: number): Promise<number> {
  const { stdout } = await exec('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const all = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const kilobytes = (root: number): number =>
    all.reduce((sum, [id = 0, parent, rss = 0]) => sum + (id === root ? rss : parent === root ? kilobytes(id) : 0), 0);
  return kilobytes(pid) / 1024;
}
