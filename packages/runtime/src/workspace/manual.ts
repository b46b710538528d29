import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { terms } from '@vayl/memory';
import MiniSearch from 'minisearch';

export interface Passage {
  /** As in `docs/webhooks.md#retries`. */
  citation: string;
  heading: string;
  text: string;
}

/** Resolves to the passages that match, best first. */
export type Manual = (query: string) => Promise<Passage[]>;

/** A heading, or a fenced block, in which `#` starts a comment instead. */
const HEADING_OR_FENCE = /^```[\s\S]*?^```|^#+ (.+)$/gm;

const anchor = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

function passagesOf(page: string, markdown: string): Passage[] {
  const headings = [...markdown.matchAll(HEADING_OR_FENCE)].filter(([, heading]) => heading);
  const title = headings[0]?.[1];
  return headings
    .map(({ 0: line, 1: heading = '', index }, at) => ({
      citation: `docs/${page}#${anchor(heading)}`,
      heading: at === 0 ? heading : `${title} › ${heading}`,
      text: markdown.slice(index + line.length, headings[at + 1]?.index).trim(),
    }))
    .filter(({ text }) => text !== '');
}

async function indexFolder(folder: string): Promise<(query: string) => Passage[]> {
  const pages = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith('.md')).sort();
  const read = async (page: string) => passagesOf(page, await readFile(join(folder, page), 'utf8'));
  const passages = (await Promise.all(pages.map(read))).flat();
  const index = new MiniSearch({ fields: ['heading', 'text'], tokenize: (text) => terms(text) });
  index.addAll(passages.map((passage, id) => ({ ...passage, id })));
  return (query) => index.search(query, { boost: { heading: 2 } }).flatMap(({ id }) => passages[id] ?? []);
}

/** The Markdown pages of a folder, searched by section. They are read on the first search. */
export function openManual(folder: string): Manual {
  let search: ReturnType<typeof indexFolder> | undefined;
  return async (query) => {
    search ??= indexFolder(folder);
    return (await search)(query);
  };
}

/** The part of a passage that says most about the query. */
export function bestLine({ text }: Passage, query: string): string {
  const wanted = new Set(terms(query));
  const shared = (line: string): number => new Set(terms(line).filter((term) => wanted.has(term))).size;
  return text
    .split(/\n(?=\n|[|*-] )/)
    .reduce((best, line) => (shared(line) > shared(best) ? line : best))
    .trim();
}
