import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout } from '../support/shell.ts';

/** The fenced blocks of one language on a page, in order. */
export function blocks(page: string, language: string): string[] {
  const fenced = readFileSync(join(checkout, page), 'utf8').matchAll(/^```(\w*)\r?\n(.*?)^```/gms);
  return [...fenced].flatMap(([, given, body = '']) => (given === language ? [body] : []));
}

/** A page's shell commands as one script, with what a reader would fill in. Each placeholder must be there. */
export function commands(page: string, filled: Record<string, string> = {}): string {
  // Those that need a checkout, such as issuing a licence, have tests of their own.
  let script = blocks(page, 'sh')
    .filter((block) => !block.includes('npm run'))
    .join('');
  for (const [placeholder, value] of Object.entries(filled)) {
    if (!script.includes(placeholder)) throw new Error(`${page} no longer has ${placeholder}`);
    script = script.replaceAll(placeholder, () => value);
  }
  return script;
}
