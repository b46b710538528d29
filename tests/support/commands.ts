import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export type Environment = Record<string, string | undefined>;
export type Executable = 'vayl' | 'vayl-server' | 'vayl-mcp';

export function executable(name: Executable): string {
  return fileURLToPath(new URL(`../../apps/cli/bin/${name}.js`, import.meta.url));
}

/** These settings over an environment with none of the developer's own. */
export function environment(settings: Environment): Record<string, string> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VAYL|LLM|EMBED|OPENAI|ANTHROPIC|GROQ)_/.test(name),
  );
  const all = Object.entries({ ...Object.fromEntries(inherited), ...settings });
  return Object.fromEntries(all.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a built command to its end. */
export function run(name: Executable, args: string[], settings: Environment = {}, input = ''): Promise<Finished> {
  return new Promise((resolve) => {
    const options = { env: environment(settings), maxBuffer: 256 * 1024 * 1024 };
    const child = execFile(process.execPath, [executable(name), ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    // A command may end without reading its input.
    child.stdin?.on('error', () => {}).end(input);
  });
}
