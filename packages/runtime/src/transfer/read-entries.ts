import { Refusal } from '../refusal.ts';
import type { Entry } from './entry.ts';
import { FORMATS, type Format } from './formats/index.ts';
import { type RecordOptions, toEntry } from './record.ts';
import { BadFile } from './text-file.ts';

export interface ReadOptions extends RecordOptions {
  format: Format;
  /** Whose memory it all becomes. The file may then name one user at most. */
  user?: string | undefined;
}

/** What a file holds. */
export interface Survey {
  entries: number;
  /** How many of the entries are history. */
  past: number;
  /** Changes that were waiting or rejected at the source. They are left out. */
  proposals: number;
  /** The unknown fields, which are kept as metadata. */
  kept: string[];
}

const MOST_ENTRIES = 2_000_000;
const NAMES_LISTED = 20;

export async function* entriesOf(
  path: string,
  options: ReadOptions,
): AsyncGenerator<{ line: number; entry: Entry | null; kept: string[] }> {
  for await (const { line, record } of FORMATS[options.format](path)) {
    try {
      yield { line, ...toEntry(record, options) };
    } catch (error) {
      throw error instanceof Refusal ? new BadFile(line, error.message) : error;
    }
  }
}

/** Reads the whole file and stores nothing, so that a fault on its last line refuses all of it. */
export async function surveyFile(path: string, options: ReadOptions): Promise<Survey> {
  const counts = { entries: 0, past: 0, proposals: 0 };
  const names = new Set<string>();
  let user: string | undefined;
  for await (const { line, entry, kept } of entriesOf(path, options)) {
    counts[entry ? 'entries' : 'proposals']++;
    if (entry?.past) counts.past++;
    for (const name of kept) if (names.size < NAMES_LISTED) names.add(name);
    user ??= entry?.user_id;
    if (options.user !== undefined && (entry?.user_id ?? user) !== user) {
      throw new BadFile(line, 'it names a second user, and --user would merge the two. Leave --user out.');
    }
    if (counts.entries > MOST_ENTRIES) throw new BadFile(line, `a file may have ${MOST_ENTRIES} entries. Split it.`);
  }
  if (counts.entries + counts.proposals === 0) throw new BadFile(null, 'it holds nothing to import.');
  return { ...counts, kept: [...names] };
}
