import { MASK, maskSecrets } from '@vayl/models';
import type { Arguments } from './parse.ts';

/** These name things and must come through exactly. They are stored only hashed or sealed, and no model sees them. */
const IDENTIFIER = /(_ids?|_key|^cursor|^checkpoint|^scopes)$/;

type Rewrite = (text: string, name: string) => string | Promise<string>;

async function rewriteTexts(value: object, rewrite: Rewrite, spared?: RegExp): Promise<object> {
  const entries: [string, unknown][] = [];
  for (const [name, item] of Object.entries(value)) {
    if (spared?.test(name) || item === null) entries.push([name, item]);
    else if (typeof item === 'string') entries.push([name, await rewrite(item, name)]);
    else entries.push([name, typeof item === 'object' ? await rewriteTexts(item, rewrite) : item]);
  }
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** Masks credentials in every text of the arguments, before a model or a table can see them. */
export async function maskArguments(given: Arguments): Promise<{ args: Arguments; masked: string[] }> {
  const masked: string[] = [];
  const secrets = new Set<string>();
  const remainders: string[] = [];

  const maskFound: Rewrite = async (text, name) => {
    const result = await maskSecrets(text, name);
    masked.push(...result.masked);
    for (const secret of result.secrets) secrets.add(secret);
    if (result.secrets.length > 0) remainders.push(result.text);
    return result.text;
  };
  // A fact's value often repeats a password of the text, with nothing around it to say what it is. A word that the
  // text still shows, as in postgres://postgres:postgres@…, is not hidden by masking it elsewhere.
  const maskRepeated: Rewrite = (text, name) =>
    ['value', 'replaces'].includes(name) &&
    secrets.has(text.trim()) &&
    !remainders.some((rest) => rest.includes(text.trim()))
      ? MASK
      : text;

  const args = await rewriteTexts(given, maskFound, IDENTIFIER);
  return { args: (secrets.size > 0 ? await rewriteTexts(args, maskRepeated, IDENTIFIER) : args) as Arguments, masked };
}
