import { maskSecrets } from '@vayl/models';
import type { Arguments } from './parse.ts';

/** These name things and must come through exactly. They are stored only hashed or sealed, and no model sees them. */
const IDENTIFIER = /(_ids?|_key|^cursor|^checkpoint|^scopes)$/;

/** Masks credentials in every text of the arguments, before a model or a table can see them. */
export async function maskArguments(args: Arguments): Promise<{ args: Arguments; masked: string[] }> {
  const masked: string[] = [];
  const mask = async (value: unknown, spared?: RegExp): Promise<unknown> => {
    if (typeof value === 'string') {
      const result = await maskSecrets(value);
      masked.push(...result.masked);
      return result.text;
    }
    if (typeof value !== 'object' || value === null) return value;
    const entries: [string, unknown][] = [];
    for (const [name, item] of Object.entries(value))
      entries.push([name, spared?.test(name) ? item : await mask(item)]);
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  };
  return { args: (await mask(args, IDENTIFIER)) as Arguments, masked };
}
