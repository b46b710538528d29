import { readFileSync } from 'node:fs';
import { SETTING_SECTIONS, type SettingSection } from '../../apps/cli/src/settings/sections.ts';

const INTRODUCTION = `Settings are environment variables, read once at start. An empty one counts as unset, and a bad one stops the start with
its name. A list is comma-separated. [\`vayl doctor\`](clients.md#when-something-does-not-work) checks them all.`;

export const settingsPage = (): string[] => ['# Settings', INTRODUCTION, ...SETTING_SECTIONS.flatMap(section)];

function section({ title, pages, variables }: SettingSection): string[] {
  const rows = Object.entries(variables).map(([name, variable]) => {
    if (!variable.description) throw new Error(`${name} needs a description.`);
    return `| \`${name}\` | ${shown(variable.parse(undefined))} | ${variable.description} |`;
  });
  const table = ['| Setting | Default | Meaning |', '| - | - | - |', ...rows].join('\n');
  return [`## ${title}`, `See ${pages.map(link).join(' and ')}.`, table];
}

function shown(fallback: unknown): string {
  const value = typeof fallback === 'boolean' ? (fallback ? 'on' : 'off') : String(fallback ?? '');
  return value && `\`${value}\``;
}

function link(page: string): string {
  const [heading = ''] = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8').split(/\r?\n/, 1);
  return `[${heading.replace('# ', '')}](${page})`;
}
