import { pipeline } from 'node:stream';
import { CsvError, type Info, parse } from 'csv-parse';
import { fieldNamed, spellingOf } from '../fields.ts';
import { BadFile, startOf, textOf } from '../text-file.ts';
import type { Located } from './located.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN = 30;
const LONGEST_ROW = 1_000_000;
/** A spreadsheet has no more. */
const MOST_COLUMNS = 16_384;

/** The header is the first line that names the most known columns, which also tells the delimiter. */
function findHeader(start: string): { line: number; delimiter: string } {
  const candidates = start.split('\n', HEADER_WITHIN).flatMap((text, index) =>
    DELIMITERS.map((delimiter) => {
      const cells = text.split(delimiter);
      const known = new Set(cells.flatMap((cell) => fieldNamed(cell) ?? []));
      const usable = known.has('text') || (known.has('subject') && known.has('value'));
      const filled = cells.filter((cell) => cell.trim() !== '').length;
      return { line: index + 1, delimiter, score: usable ? known.size + (filled > 1 ? 0.5 : 0) : 0 };
    }),
  );
  const [best] = candidates.sort((a, b) => b.score - a.score);
  if (best?.score) return best;
  throw new BadFile(1, 'there is no header. It must name the columns subject and value, or a column text.');
}

interface Header {
  columns: string[];
  /** How many cells a row needs to reach the last named column. */
  needed: number;
  /** By which a repeat of it is known. */
  text: string;
}

function headerOf(header: string[], line: number): Header {
  if (header.length > MOST_COLUMNS) throw new BadFile(line, `a file may have ${MOST_COLUMNS} columns.`);
  // A first column with no name is a data frame's row number.
  const columns = header.map((cell, index) => spellingOf(cell) || (index === 0 ? 'id' : `column_${index + 1}`));
  const last = new Map(columns.map((name, index) => [name, index]));
  const twice = columns.find((name, index) => name !== 'id' && last.get(name) !== index);
  if (twice) throw new BadFile(line, `there are two columns named '${twice.slice(0, 64)}'.`);
  return { columns, needed: header.findLastIndex(Boolean) + 1, text: header.join() };
}

export async function* csvRecords(path: string): AsyncGenerator<Located> {
  const { line: headerLine, delimiter } = findHeader(await startOf(path));
  let parsedUpTo = headerLine - 1;
  const parser = parse({
    ...{ delimiter, from_line: headerLine, max_record_size: LONGEST_ROW },
    // Empty cells do not count towards a row's size, so those past the last column are read as one.
    ignore_last_delimiters: MOST_COLUMNS + 1,
    ...{ info: true, trim: true, relax_column_count: true, relax_quotes: true },
    on_record(row, { lines }) {
      parsedUpTo = lines;
      return row;
    },
  });
  const rows: AsyncIterable<{ record: string[]; info: Info }> = pipeline(textOf(path), parser, () => {});
  let header: Header | undefined;
  let next = headerLine;
  try {
    for await (const { record: cells, info } of rows) {
      const line = next;
      next = info.lines + 1;
      header ??= headerOf(cells, line);
      const { columns, needed, text } = header;
      if (cells.every((cell) => cell === '') || cells.join() === text) continue;
      const filled = cells.findLastIndex(Boolean) + 1;
      if (cells.length < needed || filled > columns.length) {
        throw new BadFile(
          line,
          `it has ${cells.length} cell(s) and the header has ${columns.length}. Put quotes round a text that holds '${delimiter}'.`,
        );
      }
      yield { line, record: Object.fromEntries(cells.slice(0, filled).map((cell, index) => [columns[index], cell])) };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser notices an open quote only at the end of the file.
    if (error.code === 'CSV_QUOTE_NOT_CLOSED') throw new BadFile(parsedUpTo + 1, 'a quote is never closed.');
    if (error.code === 'CSV_MAX_RECORD_SIZE') {
      throw new BadFile(parsedUpTo + 1, `a row may have ${LONGEST_ROW} bytes. Is a quote never closed?`);
    }
    throw new BadFile(Number(error.lines), error.message);
  }
}
