import { isDeepStrictEqual } from 'node:util';
import { readText } from './files.ts';
import { type Format, type Path, valueAt } from './format.ts';

/** One value in one file. */
export interface Edit {
  file: string;
  format: Format;
  path: Path;
  /** From the value that is there, if any. */
  value(old: unknown): unknown;
  /** Makes it an item of the list at `path`: the one that this recognises, or else a new one. */
  item?(old: unknown): boolean;
}

const BOM = '\uFEFF';

function apply(text: string, { format, path, value, item }: Edit): string {
  const document = format.read(text);
  const found = valueAt(document, path);
  const items = Array.isArray(found) ? found : [];
  const at = item ? [...path, items.some(item) ? items.findIndex(item) : items.length] : path;
  const old = valueAt(document, at);
  const wanted = value(old);
  return isDeepStrictEqual(old, wanted) ? text : format.set(text, at, wanted);
}

/** Each file's new text, or null where it needs no change. Nothing is written, so one bad file stops them all. */
export function editedFiles(edits: Edit[], read = readText): Map<string, string | null> {
  return new Map(
    [...new Set(edits.map(({ file }) => file))].map((file) => {
      try {
        const before = read(file);
        const mark = before.startsWith(BOM) ? BOM : '';
        const after = mark + edits.filter((edit) => edit.file === file).reduce(apply, before.slice(mark.length));
        return [file, after === before ? null : after];
      } catch (error) {
        throw new Error(
          `${file}: ${(error as Error).message}. Nothing was changed. Mend it, or add what --print shows.`,
        );
      }
    }),
  );
}
