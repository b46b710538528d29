import { BadFile, textOf } from '../text-file.ts';
import { createParser } from './json-parser.ts';

/** Whose the first document is. It is looked up ahead, since with sorted keys the user comes after the records. */
export async function ownerOf(path: string): Promise<Record<string, unknown>> {
  const owner: Record<string, unknown> = {};
  const parser = createParser({ paths: ['$.user_id', '$.space'], keepStack: false }, ({ key, value }) => {
    owner[String(key)] = value;
  });
  try {
    for await (const text of textOf(path)) {
      parser.write(text);
      if (Object.keys(owner).length > 0) break;
    }
  } catch (error) {
    // A second document is an error to this parser. Real faults are reported by the reading that follows.
    if (!(error instanceof BadFile)) throw error;
  }
  return owner;
}
