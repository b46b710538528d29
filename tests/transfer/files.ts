import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { run } from '../support/commands.ts';
import { current } from '../support/memory.ts';
import { newTenant, shared } from '../support/suite.ts';

/** A path that goes when the test ends. With no content there is no file yet. */
export function scratchFile(name: string, content?: string | Buffer): string {
  const folder = mkdtempSync(join(tmpdir(), 'vayl-transfer-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export const jsonLines = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const sharedStore = { ...shared.env, VAYL_EMBEDDER: 'none' };

/** A new tenant, with the commands that act on it. */
export async function tenantWithCommands() {
  const team = await newTenant();
  const vayl = (...args: string[]) => run('vayl', [...args, '--tenant', team.tenant], sharedStore);
  return {
    ...team,
    vayl,
    /** What an import that must succeed printed. */
    async import(name: string, content: string | Buffer, ...flags: string[]): Promise<string> {
      const { code, stdout, stderr } = await vayl('import', scratchFile(name, content), ...flags);
      if (code !== 0) throw new Error(stderr);
      return stdout;
    },
    current: (args?: object) => current(team, args),
  };
}
