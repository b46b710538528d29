import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { settingsPage } from './settings.ts';
import { toolsPage } from './tools.ts';

const PAGES = { 'settings.md': settingsPage, 'tools.md': toolsPage };
const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');

type Reference = keyof typeof PAGES;

export const REFERENCES = Object.keys(PAGES) as Reference[];

export const referencePath = (page: Reference): string => fileURLToPath(new URL(`../../docs/${page}`, import.meta.url));

/** The page as the code describes it now, laid out as the linter wants it. */
export function renderReference(page: Reference): string {
  const input = `${[...PAGES[page](), '<!-- Written by `npm run docs`. Edit the code, not this page. -->'].join('\n\n')}\n`;
  return execFileSync(process.execPath, [BIOME, 'format', `--stdin-file-path=${referencePath(page)}`], {
    input,
    encoding: 'utf8',
  });
}
