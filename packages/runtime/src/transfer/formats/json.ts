import { splitFields } from '../fields.ts';
import { BadFile, textOf } from '../text-file.ts';
import { ownerOf } from './json-owner.ts';
import { createParser } from './json-parser.ts';
import { graphRecords, isGraphItem } from './knowledge-graph.ts';
import type { Located } from './located.ts';
import { createVaylReader } from './vayl.ts';

export const USER_FORMAT = { format: 'vayl-user', version: 1 };

type Json = Record<string, unknown>;

/** The lists of a document that hold records, and those that hold nothing to import. */
const LISTS = ['results', 'memories', 'records', 'data', 'entities', 'relations'];
const UNUSED_LISTS = ['audit', 'messages', 'decisions', 'attestations', 'receipts'];
const PLACE = ['user_id', 'agent_id', 'run_id', 'space'];

const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isVaylFact = (item: unknown): boolean =>
  isObject(item) && 'status' in item && ('supersedes' in item || 'message_id' in item);
const isVaylExport = (document: Json): boolean => 'exported_at' in document && 'complete' in document;
const isRecord = (document: Json): boolean => ['subject', 'text', 'memory', 'content'].some((name) => name in document);

/** All that a record takes from its document, which may have any number of other fields. */
const placeOf = (document: Json): Json =>
  Object.fromEntries(PLACE.filter((name) => name in document).map((name) => [name, document[name]]));

/** A list's records belong to the user that their document names, unless they name their own. */
function withUser(record: object, { user_id }: Json): object {
  return user_id === undefined || 'user_id' in splitFields(record).fields ? record : { ...record, user_id };
}

/** One document or one a line. Each record is dropped from its list once read, so no list is ever held whole. */
export async function* jsonRecords(path: string): AsyncGenerator<Located> {
  const vaylRecords = createVaylReader();
  let found: Located[] = [];
  let unfinished = false;
  let owner = await ownerOf(path);
  const opensLists = new WeakSet<Json>();

  const take = (value: unknown, document: Json = {}): void => {
    const { line, began } = parser;
    if (!isObject(value) && typeof value !== 'string') throw new BadFile(line, 'a record must be a JSON object.');
    const item = typeof value === 'string' ? { text: value } : value;
    const at = item === value ? began : line;
    const records = isVaylFact(item)
      ? vaylRecords(item, document, at)
      : isGraphItem(item)
        ? graphRecords(item, at)
        : [item];
    for (const record of records) found.push({ line: at, record: withUser(record, document) });
  };

  const finish = (document: Json): void => {
    const { began } = parser;
    if (document.format === USER_FORMAT.format) {
      if (document.version !== USER_FORMAT.version) throw new BadFile(began, 'its format is too new. Upgrade.');
      unfinished = true;
    } else if (isVaylExport(document)) unfinished = document.complete === false;
    else if (isRecord(document) && opensLists.has(document))
      throw new BadFile(began, 'it is both a record and a list of records.');
    else if (isRecord(document) || !LISTS.some((name) => Array.isArray(document[name]))) take(document);
  };

  const parser = createParser({ separator: '' }, ({ value, parent, stack }) => {
    if (stack.length === 0) {
      owner = {};
      parser.release();
      if (isObject(value)) finish(value);
      else if (!Array.isArray(value)) throw new BadFile(parser.line, 'a record must be a JSON object.');
    }
    if (stack.length > 2 || !Array.isArray(parent)) return;
    const [list, document] = [String(stack[1]?.key), stack[1]?.value as Json | undefined];
    if (document && isRecord(document)) return;
    if (document && LISTS.includes(list)) opensLists.add(document);
    if (!document || LISTS.includes(list) || (list === 'facts' && isVaylFact(value)))
      take(value, { ...owner, ...placeOf(document ?? {}) });
    else if (list === 'facts' && isObject(value) && 'parts' in value)
      throw new BadFile(parser.began, 'this is one part of a long fact. Use `vayl export --user`.');
    else if (!UNUSED_LISTS.includes(list)) return;
    parent.pop();
    parser.release();
  });

  for await (const text of textOf(path)) {
    parser.write(text);
    yield* found;
    found = [];
  }
  parser.end();
  if (unfinished) throw new BadFile(null, 'it is truncated: the export has more pages. Use `vayl export --user`.');
}
