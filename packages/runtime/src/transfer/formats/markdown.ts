import { stat } from 'node:fs/promises';
import { text as readAll } from 'node:stream/consumers';
import type { MarkedToken, Token, Tokens } from 'marked';
import { BadFile, linesIn, textOf } from '../text-file.ts';
import type { Located } from './located.ts';
import { blocksOf } from './markdown-blocks.ts';

/** The lexer needs the whole document. */
const LARGEST = 2_000_000;
const FRONT_MATTER = /^---\n[\w-]+:.*?\n---(?=\n|$)/s;

const unwrapped = (text: string): string => text.replace(/\s+/g, ' ').trim();

interface Note {
  line: number;
  text: string;
}

/** Each paragraph, list item, table row and code block, after the words that introduce it. */
function* notesIn(tokens: Token[], firstLine: number, outer: string[], nested: boolean): Generator<Note> {
  const blocks = tokens as MarkedToken[];
  let headings: Tokens.Heading[] = [];
  let leadIn: string[] = [];
  let line = firstLine;
  for (const [index, block] of blocks.entries()) {
    // The title names the file, and says nothing about what stands under a later heading.
    const titles = headings.filter(({ depth }) => depth > 1 || headings.length === 1).map(({ text }) => text);
    const context = [...outer, ...titles, ...leadIn];
    const note = (text: string, at = line): Note => ({
      line: at,
      text: [...context.map((part) => unwrapped(part).replace(/[:.]$/, '')), text].join(': '),
    });
    if (block.type !== 'space' && block.type !== 'checkbox') leadIn = [];

    if (block.type === 'heading') headings = [...headings.filter(({ depth }) => depth < block.depth), block];
    else if (block.type === 'checkbox') leadIn = [block.checked ? 'Done' : 'To do'];
    else if (block.type === 'code' && block.text.trim()) yield note(block.text);
    else if (block.type === 'blockquote') yield* notesIn(block.tokens, line, context, false);
    else if (block.type === 'list') {
      let at = line;
      for (const item of block.items) {
        yield* notesIn(item.tokens, at, context, true);
        at += linesIn(item.raw);
      }
    } else if (block.type === 'table') {
      for (const [row, cells] of block.rows.entries()) {
        const named = cells.flatMap(({ text }, column) => (text ? `${block.header[column]?.text}: ${text}` : []));
        if (named.length > 0) yield note(named.join('; '), line + 2 + row);
      }
    } else if (block.type === 'html') {
      const text = unwrapped(block.text.replace(/<!--.*?(-->|$)/gs, ''));
      if (text.replace(/<[^<>]*>/g, '').trim()) yield note(text);
    } else if (block.type === 'paragraph' || block.type === 'text') {
      const text = unwrapped(block.text);
      const next = blocks[index + 1]?.type === 'space' ? blocks[index + 2] : blocks[index + 1];
      const introduces = ['list', 'code', 'table'].includes(next?.type ?? '') && (nested || /:\**$/.test(text));
      if (introduces) leadIn = [text];
      else if (text) yield note(text);
    }
    line += linesIn(block.raw);
  }
}

/** Notes are kept word for word under their headings: "Push to main" under "Never" must not be read as a fact. */
export async function* markdownRecords(path: string): AsyncGenerator<Located> {
  if ((await stat(path)).size > LARGEST) throw new BadFile(null, 'a Markdown file may have up to 2 MB. Split it.');
  // Text copied from a web page has no-break spaces after its bullets.
  const text = (await readAll(textOf(path))).replaceAll('\u00a0', ' ');
  const body = text.replace(FRONT_MATTER, (matter) => '\n'.repeat(linesIn(matter)));
  for (const { line, text } of notesIn(blocksOf(body), 1, [], false)) {
    yield { line, record: { text, verbatim: true } };
  }
}
