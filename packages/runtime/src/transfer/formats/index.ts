import { extname } from 'node:path';
import { BadFile, startOf } from '../text-file.ts';
import { csvRecords } from './csv.ts';
import { jsonRecords } from './json.ts';
import { markdownRecords } from './markdown.ts';

export const FORMATS = { json: jsonRecords, csv: csvRecords, markdown: markdownRecords };
export type Format = keyof typeof FORMATS;

const BY_EXTENSION: Record<string, Format> = {
  '.csv': 'csv',
  '.tsv': 'csv',
  '.md': 'markdown',
  '.mdc': 'markdown',
  '.markdown': 'markdown',
  '.json': 'json',
  '.jsonl': 'json',
  '.ndjson': 'json',
};

export async function formatOf(path: string): Promise<Format> {
  const named = BY_EXTENSION[extname(path).toLowerCase()];
  if (named) return named;
  if (/^\s*[[{]/.test(await startOf(path))) return 'json';
  throw new BadFile(null, `its name does not tell its format. Pass --format with ${Object.keys(FORMATS).join(', ')}.`);
}
