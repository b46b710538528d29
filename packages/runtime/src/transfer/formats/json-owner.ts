import { JSONParser } from '@streamparser/json';
import { textOf } from '../text-file.ts';

/** Whose the first document is. It is looked up ahead, since with sorted keys the user comes after the records. */
export async function ownerOf(path: string): Promise<Record<string, unknown>> {
  const parser = new JSONParser({ paths: ['$.user_id', '$.space'], keepStack: false });
  const owner: Record<string, unknown> = {};
  let done = false;
  parser.onValue = ({ key, value }) => {
    owner[String(key)] = value;
    done = true;
  };
  // A second document is an error to this parser. Real faults are reported by the reading that follows.
  parser.onError = () => {
    done = true;
  };
  for await (const text of textOf(path)) {
    parser.write(text);
    if (done || parser.isEnded) break;
  }
  return owner;
}
