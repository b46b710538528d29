import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { lineEnding } from './files.ts';
import { type Format, nested, type Path, valueAt } from './format.ts';

function read(text: string): Record<string, unknown> {
  try {
    return structuredClone(parse(text, { integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    // The rest of the message quotes the file, which may hold secrets.
    if (error instanceof TomlError) throw new Error(`line ${error.line}: ${error.message.split('\n')[0]}`);
    throw error;
  }
}

/** The comments and blank lines that end a table belong to the next one. */
function trailer(section: string): string {
  const lines = section.split(/(?<=\n)/);
  return lines.slice(lines.findLastIndex((line) => !/^\s*(#|$)/.test(line)) + 1).join('');
}

/** Replaces the table at `path` and the tables under it, or adds it at the end. */
function splice(text: string, path: Path, value: unknown): string {
  const eol = lineEnding(text);
  const table = `${stringify(nested(path, value)).trim()}\n`.replaceAll('\n', eol);
  const header = new RegExp(`^\\s*\\[${path.map((key) => `\\s*["']?${key}["']?\\s*`).join('\\.')}[.\\]]`);
  const sections = text.split(/^(?=[ \t]*\[)/m);
  const last = sections.findLastIndex((section) => header.test(section));
  if (last < 0) return `${text.trim() && text.trimEnd() + eol + eol}${table}`;
  return sections
    .map((section, index) => {
      if (!header.test(section)) return section;
      const kept = trailer(section);
      return index === last ? table + kept : kept.trim() && kept;
    })
    .join('');
}

export const toml: Format = {
  read,
  set(text, path, value) {
    const [edited, before] = [splice(text, path, value), read(text)];
    const [group, name] = path as [string, string];
    const expected = { ...before, [group]: { ...(valueAt(before, [group]) as object), [name]: value } };
    try {
      if (isDeepStrictEqual(read(edited), expected)) return edited;
    } catch {
      // The file was sound, so the fault is the edit's.
    }
    throw new Error(`${group} must be written as tables, such as [${group}.${name}], and not inline`);
  },
};
