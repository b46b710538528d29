import { writeFile } from 'node:fs/promises';
import { BadFile, formatOf, surveyFile } from '@vayl/runtime/transfer';
import { expect, test } from 'vitest';
import { dumpTenant } from '../support/sql.ts';
import { scratchFile, sharedStore, tenantWithCommands } from '../transfer/files.ts';
import { sample } from './arguments.ts';
import { FILES, INTERNAL } from './files.ts';

/** A refusal names a line, unless it is about the whole file. */
const LOCATED = /^(line [1-9]\d*: |it holds nothing to import|it is truncated)/;

/** Checks each file as `vayl import` does before it stores anything. */
async function sorted(extension: keyof typeof FILES) {
  const path = scratchFile(`generated.${extension}`);
  const [accepted, refused]: [Buffer[], Buffer[]] = [[], []];
  for (const content of await sample(FILES[extension], extension === 'json' ? 600 : 200)) {
    await writeFile(path, content);
    const result = await surveyFile(path, { format: await formatOf(path) }).catch((error: Error) => error);
    (result instanceof Error ? refused : accepted).push(content);
    if (!(result instanceof Error)) continue;
    const shown = JSON.stringify(String(content).slice(0, 500));
    expect.soft(result, shown).toBeInstanceOf(BadFile);
    expect.soft(result.message, shown).toMatch(LOCATED);
    expect.soft(result.message, shown).not.toMatch(INTERNAL);
    expect.soft(result.message.length, shown).toBeLessThan(300);
    const line = Number(/^line (\d+)/.exec(result.message)?.[1] ?? 1);
    expect.soft(line, shown).toBeLessThanOrEqual(String(content).split(/\r\n?|\n/).length);
  }
  return { accepted, refused };
}

test.each(['json', 'csv', 'md'] as const)(
  'a generated .%s file is refused with its line and cause and stores nothing, or is imported to its end',
  { timeout: 600_000 },
  async (extension) => {
    const { accepted, refused } = await sorted(extension);
    expect(Math.min(accepted.length, refused.length)).toBeGreaterThan(10);

    const team = await tenantWithCommands();
    const name = `generated.${extension}`;
    const stored = async () =>
      (await dumpTenant(sharedStore, team.tenant)).filter(({ table }) => /facts|messages|spaces|users/.test(table));
    const before = await stored();
    await expect(team.import(name, refused[0] as Buffer)).rejects.toThrow(/^vayl: .* was refused: .*\n$/);
    expect(await team.import(name, accepted[0] as Buffer, '--dry-run')).toContain('Nothing was stored');
    expect(await stored()).toEqual(before);

    // A command costs a process, so the accepted files go in as one where their format allows it.
    for (const content of together(extension, accepted)) expect(await team.import(name, content)).toMatch(/^Imported/);
    expect(await stored()).not.toEqual(before);
  },
);

function together(extension: keyof typeof FILES, files: Buffer[]): string[] {
  const texts = files.map((file) => String(file).replace(/^\uFEFF/, ''));
  if (extension === 'json') return [texts.join('\n')];
  if (extension === 'md') return texts.sort((a, b) => b.split('\n').length - a.split('\n').length).slice(0, 2);
  const header = texts.find((text) => text.startsWith('"subject","value","text","user","date"'))?.split('\n')[0];
  return [texts.filter((text) => text.startsWith(`${header}\n`)).join('\n')];
}
