import { randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

/** Told how far the work is, as a count and the total that it will reach. */
export type Progress = (done: number, total: number) => void;

/** A file that cannot be imported. The message gives the place and the cause. */
export class BadFile extends Error {
  override name = 'BadFile';

  constructor(line: number | null, cause: string) {
    super(line === null ? cause : `line ${line}: ${cause}`);
  }
}

export const linesIn = (text: string): number => text.split('\n').length - 1;

const UTF16_BY_MARK: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** A file's text in pieces, with no byte order mark and every line ending as `\n`. */
export async function* textOf(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let afterReturn = false;
  let line = 1;
  const decode = (bytes?: Buffer): string => {
    decoder ??= new TextDecoder(UTF16_BY_MARK[bytes?.toString('hex', 0, 2) ?? ''], { fatal: true });
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      const [readable = ''] = String(bytes ?? '').split(/(?<=.)\uFFFD/s);
      throw new BadFile(line + linesIn(readable), 'this is not UTF-8 text. Save the file as UTF-8.');
    }
  };
  for await (const bytes of createReadStream(path)) {
    const raw = decode(bytes);
    const text = (afterReturn ? raw.replace(/^\n/, '') : raw).replace(/\r\n?/g, '\n');
    afterReturn = raw.endsWith('\r');
    const [clean = ''] = text.split('\0', 1);
    line += linesIn(clean);
    if (clean !== text) throw new BadFile(line, 'it has a NUL character. Save the file as plain text in UTF-8.');
    yield text;
  }
  decode();
}

/** A file's lines, without their ends. One that is too long is refused before the rest of it is read. */
export async function* linesOf(path: string, longest: number): AsyncGenerator<string> {
  let [number, unfinished] = [1, ''];
  for await (const text of textOf(path)) {
    const [first = '', ...others] = text.split('\n');
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? '';
    yield* lines;
    number += lines.length;
    if (unfinished.length > longest) throw new BadFile(number, `a line may have ${longest} characters.`);
  }
  yield unfinished;
}

export async function startOf(path: string): Promise<string> {
  for await (const text of textOf(path)) return text;
  return '';
}

/** Writes a 0600 file whole or not at all. */
export async function writeLines(path: string, lines: AsyncIterable<string>): Promise<void> {
  const draft = `${path}.${randomBytes(6).toString('hex')}.tmp`;
  try {
    await pipeline(lines, createWriteStream(draft, { mode: 0o600, flags: 'wx', flush: true }));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
