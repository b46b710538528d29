import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const exec = promisify(execFile);
export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The path of a file in a folder that `install` fills on first use. Each checker has a folder of its own. */
async function installed(folder: string, file: string, install: (into: string) => Promise<unknown>): Promise<string> {
  const into = join(root, 'node_modules/.cache/checkers', folder);
  if (!existsSync(join(into, file))) await install(into);
  return join(into, file);
}

export function fromConda(spec: string, program: string): Promise<string> {
  return installed(program, `bin/${program}`, (into) =>
    exec('micromamba', ['create', '-y', '-q', '-p', into, '-c', 'conda-forge', spec]),
  );
}

/** For a package that needs a newer Node than the project does, and so cannot be one of its dependencies. */
export function fromNpm(spec: string, program: string): Promise<string> {
  return installed(program, `node_modules/.bin/${program}`, (into) =>
    exec('npm', ['install', '--prefix', into, '--ignore-scripts', '--no-audit', spec]),
  );
}
