import { pipeline } from 'node:stream';
import { CsvError, type Info, parse } from 'csv-parse';
import { fieldNamed, spellingOf } from '../fields.ts';
import { BadFile, startOf, textOf } from '../text-file.ts';
import type { Located } from './located.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN = 30;
const LONGEST_ROW = 1_000_000;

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

function columnsOf(header: string[], line: number): string[] {
  // A first column with no name is a data frame's row number.
  const columns = header.map((cell, index) => spellingOf(cell) || (index === 0 ? 'id' : `column_${index + 1}`));
  const twice = columns.find((name, index) => name !== 'id' && columns.indexOf(name) !== index);
  if (twice) throw new BadFile(line, `there are two columns named '${twice}'.`);
  return columns;
}

export async function* csvRecords(path: string): AsyncGenerator<Located> {
  const { line: headerLine, delimiter } = findHeader(await startOf(path));
  let parsedUpTo = headerLine;
  const parser = parse({
    ...{ delimiter, from_line: headerLine, max_record_size: LONGEST_ROW },
    ...{ info: true, trim: true, relax_column_count: true, relax_quotes: true },
    on_record(row, { lines }) {
      parsedUpTo = lines;
      return row;
    },
  });
  const rows: AsyncIterable<{ record: string[]; info: Info }> = pipeline(textOf(path), parser, () => {});
  let header: string[] | undefined;
  let columns: string[] = [];
  let next = headerLine;
  try {
    for await (const { record: cells, info } of rows) {
      const line = next;
      next = info.lines + 1;
      if (!header) [header, columns] = [cells, columnsOf(cells, line)];
      if (cells.every((cell) => cell === '') || cells.join() === header.join()) continue;
      const [needed, filled] = [header.findLastIndex(Boolean) + 1, cells.findLastIndex(Boolean) + 1];
      if (cells.length < needed || filled > header.length) {
        throw new BadFile(
          line,
          `it has ${cells.length} cell(s) and the header has ${header.length}. Put quotes round a text that holds '${delimiter}'.`,
        );
      }
      yield { line, record: Object.fromEntries(columns.map((name, index) => [name, cells[index]])) };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser notices an open quote only at the end of the file.
    if (error.code === 'CSV_QUOTE_NOT_CLOSED') throw new BadFile(parsedUpTo + 1, 'a quote is never closed.');
    throw new BadFile(Number(error.lines), error.message);
  }
}
