import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { type Environment, environment } from './commands.ts';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));

/** For a test that installs packages. */
export const INSTALLS = { timeout: 10 * 60_000 };

// npm passes its own settings down to scripts, and they would point an install back at the checkout.
const OUTSIDE_NPM = Object.fromEntries(
  Object.keys(process.env).flatMap((name) => (/^npm_/i.test(name) ? [[name, undefined]] : [])),
);

/** The output of a program that must succeed. */
export async function sh(cwd: string, command: string, args: string[], settings: Environment = {}): Promise<string> {
  const env = environment({ ...OUTSIDE_NPM, DO_NOT_TRACK: '1', LANGSMITH_TRACING: 'false', ...settings });
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch(
    (error: Error & { stdout?: string }) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    },
  );
  return stdout;
}

/** An empty folder outside the checkout, removed when the test ends. */
export async function scratchFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'vayl-scratch-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
