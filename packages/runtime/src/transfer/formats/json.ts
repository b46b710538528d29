import { JSONParser, TokenType } from '@streamparser/json';
import { splitFields } from '../fields.ts';
import { BadFile, textOf } from '../text-file.ts';
import { ownerOf } from './json-owner.ts';
import { graphRecords, isGraphItem } from './knowledge-graph.ts';
import type { Located } from './located.ts';
import { createVaylReader } from './vayl.ts';

export const USER_FORMAT = { format: 'vayl-user', version: 1 };

type Json = Record<string, unknown>;

/** The lists of a document that hold records, and those that hold nothing to import. */
const LISTS = ['results', 'memories', 'records', 'data', 'entities', 'relations'];
const UNUSED_LISTS = ['audit', 'messages', 'decisions', 'receipts'];
const DEEPEST = 32;

const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isVaylFact = (item: unknown): boolean =>
  isObject(item) && 'status' in item && ('supersedes' in item || 'message_id' in item);
const isVaylExport = (document: Json): boolean => 'exported_at' in document && 'complete' in document;
const isRecord = (document: Json): boolean => ['subject', 'text', 'memory', 'content'].some((name) => name in document);

/** A list's records belong to the user that their document names, unless they name their own. */
function withUser(record: object, { user_id }: Json): object {
  return user_id === undefined || 'user_id' in splitFields(record).fields ? record : { ...record, user_id };
}

/** One document or one a line. Each record is dropped from its list once read, so no list is ever held whole. */
export async function* jsonRecords(path: string): AsyncGenerator<Located> {
  const parser = new JSONParser({ separator: '' });
  const vaylRecords = createVaylReader();
  const opened: number[] = [];
  let found: Located[] = [];
  let [line, began] = [1, 1];
  let unfinished = false;
  let owner = await ownerOf(path);
  const opensLists = new WeakSet<Json>();

  const take = (value: unknown, document: Json = {}): void => {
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
    if (document.format === USER_FORMAT.format) {
      if (document.version !== USER_FORMAT.version) throw new BadFile(began, 'its format is too new. Upgrade.');
      unfinished = true;
    } else if (isVaylExport(document)) unfinished = document.complete === false;
    else if (isRecord(document) && opensLists.has(document))
      throw new BadFile(began, 'it is both a record and a list of records.');
    else if (isRecord(document) || !LISTS.some((name) => Array.isArray(document[name]))) take(document);
  };

  parser.onToken = ({ token }) => {
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) opened.push(line);
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) began = opened.pop() ?? line;
    if (opened.length > DEEPEST) throw new BadFile(line, `it is nested more than ${DEEPEST} levels deep.`);
  };
  parser.onValue = ({ value, parent, stack }) => {
    if (stack.length === 0) {
      owner = {};
      if (isObject(value)) finish(value);
      else if (!Array.isArray(value)) throw new BadFile(line, 'a record must be a JSON object.');
    }
    if (stack.length > 2 || !Array.isArray(parent)) return;
    const [list, document] = [String(stack[1]?.key), stack[1]?.value as Json | undefined];
    if (document && isRecord(document)) return;
    if (document && LISTS.includes(list)) opensLists.add(document);
    if (!document || LISTS.includes(list) || (list === 'facts' && isVaylFact(value)))
      take(value, { ...owner, ...document });
    else if (!UNUSED_LISTS.includes(list)) return;
    parent.pop();
  };

  try {
    for await (const text of textOf(path)) {
      for (const piece of text.split(/(?<=\n)/)) {
        parser.write(piece);
        if (piece.endsWith('\n')) line++;
      }
      yield* found;
      found = [];
    }
    if (opened.length > 0) throw new BadFile(opened.at(-1) ?? line, 'the file ends before this is closed.');
    if (!parser.isEnded) parser.end();
  } catch (error) {
    if (error instanceof BadFile) throw error;
    throw new BadFile(
      line,
      `this is not JSON (${(error as Error).message.replace(/ (at (chunk )?position|in state).*/s, '')}).`,
    );
  }
  if (unfinished) throw new BadFile(null, 'it is truncated: the export has more pages. Use `vayl export --user`.');
}
