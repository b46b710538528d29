import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { formatOf } from './formats/index.ts';
import { entriesOf, type ReadOptions, surveyFile } from './read-entries.ts';

const folder = await mkdtemp(join(tmpdir(), 'vayl-entries-'));
afterAll(() => rm(folder, { recursive: true }));

async function read(name: string, content: string | Buffer, given: Partial<ReadOptions> = {}) {
  const path = join(folder, name);
  await writeFile(path, content);
  const options = { format: await formatOf(path), ...given };
  await surveyFile(path, options);
  return Array.fromAsync(entriesOf(path, options), ({ entry }) => entry);
}

const CLEAN = 'subject,value,observed_at\ncity,Zürich,2024-02-13\nmotto,"one,\ntwo",2024-03-14\n';
const ENTRIES = [
  { facts: [{ subject: 'city', value: 'Zürich' }], observed_at: '2024-02-13T00:00:00.000Z' },
  { facts: [{ subject: 'motto', value: 'one,\ntwo' }], observed_at: '2024-03-14T00:00:00.000Z' },
];

test.each([
  ['clean', CLEAN],
  ['with a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['with semicolons', 'sep=;\nsubject;value;observed_at\ncity;Zürich;13.02.2024\nmotto;"one,\ntwo";14.3.2024'],
  ['with other header spellings', CLEAN.replace('subject,value,observed_at', 'SUBJECT, Value ,Observed At')],
  ['with a title and blank rows', `Notes\n\n${CLEAN.replace('\nmotto', '\n,,\n\nmotto')}\n`],
])('a CSV file %s gives the same entries', async (_, content) => {
  expect(await read('a.csv', content)).toMatchObject(ENTRIES);
});

test.each([
  ['2/13/2024', '2024-02-13T00:00'],
  ['2024/2/1', '2024-02-01T00:00'],
  ['20240201', '2024-02-01T00:00'],
  ['1 Feb 2024', '2024-02-01T00:00'],
  ['February 1, 2024 9:30 PM', '2024-02-01T21:30'],
  ['Thu, 01 Feb 2024 09:30:00 +0100', '2024-02-01T08:30'],
  ['13/02/2024 09:30', '2024-02-13T09:30'],
  ['2024-02-01T09:30:00.000000-0100', '2024-02-01T10:30'],
  ['2024-02-01 09:30:00+01', '2024-02-01T08:30'],
  ['1706779800', '2024-02-01T09:30'],
])('the date %s is read', async (date, expected) => {
  expect(await read('a.json', JSON.stringify({ text: 'x', date }))).toMatchObject([
    { observed_at: `${expected}:00.000Z` },
  ]);
});

test('an ambiguous date is read only in the order that is asked for', async () => {
  const csv = 'text,date\nx,01/02/2024';
  await expect(read('a.csv', csv)).rejects.toThrow(/line 2: .*--date-order/);
  expect(await read('a.csv', csv, { dateOrder: 'dmy' })).toMatchObject([{ observed_at: '2024-02-01T00:00:00.000Z' }]);
  expect(await read('a.csv', csv, { dateOrder: 'mdy' })).toMatchObject([{ observed_at: '2024-01-02T00:00:00.000Z' }]);
});

test.each([
  ['a.csv', 'text,date\nx,1/2/24', "line 2: '1/2/24' is not a full date"],
  ['a.csv', 'text,date\nx,2024-02-30', "line 2: '2024-02-30' is not a full date"],
  ['a.csv', 'text,date\nx,May 2024', 'is not a full date'],
  ['a.csv', 'name,age\nAnn,3', 'line 1: there is no header'],
  ['a.csv', 'subject,value\na,b\ncity,Paris, France', 'line 3: it has 3 cell(s)'],
  ['a.csv', 'subject,value\na,b\ncity,', "line 3: 'value' is missing"],
  ['a.csv', 'subject,value\nx,y\nx,z\na,"b\nc,d\n', 'line 4: a quote is never closed'],
  ['a.csv', Buffer.from('subject,value\na,b\ncity,Zürich\n', 'latin1'), 'line 3: this is not UTF-8'],
  ['a.jsonl', '{"text": "a"}\n{"text": oops}\n', 'line 2: this is not JSON'],
  ['a.jsonl', '{"text": "a"}\n{"text": "b', 'line 2: the file ends'],
  ['a.json', '[\n{"text": "a"},\n{\n"name": "b"\n}]', 'line 3: it needs a subject and a value, or a text'],
  ['a.json', '[]', 'nothing to import'],
  ['a.txt', 'hello', '--format'],
])('%s holding %j is refused with its cause', async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

test.each([
  ['a.json', 'deep nesting', `\n${'['.repeat(1e5)}`, 'line 2: it is nested more than 32'],
  ['a.json', 'an endless record', `\n{"text": "${'a'.repeat(6e6)}`, 'line 2: a record may have 5000000'],
  ['a.csv', 'too many columns', `text${','.repeat(2e4)}`, 'line 1: a file may have 16384 columns'],
  ['a.csv', 'an endless row', `text\na${','.repeat(2e6)}`, 'line 2: a row may have 1000000'],
  ['a.md', 'deep nesting', `a\n\n${'> '.repeat(1e5)}`, 'line 3: lists and quotes are nested more than 16'],
  ['a.md', 'an endless item', `a\n\n- b\n${'c\n'.repeat(2e4)}`, 'line 3: a paragraph may have 10000 lines'],
  ['a.md', 'a hollow table', `${'|a'.repeat(99)}\n${'|-'.repeat(99)}\n${'b\n'.repeat(99)}`, 'line 1: this table'],
])('%s with %s is refused, and told the limit', async (name, _, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

test('an id that is too long for a number keeps every digit', async () => {
  expect(await read('a.jsonl', '{"user_id": 1234567890123456789, "text": "x"}')).toMatchObject([
    { user_id: '1234567890123456789' },
  ]);
});

test('a fact that was exported in parts is never left out unnoticed', async () => {
  const page = {
    user_id: 'ann',
    exported_at: '2024-01-01',
    complete: true,
    facts: [{ id: 1, part: 2, parts: 2, json: '}' }],
  };
  await expect(read('a.json', JSON.stringify(page))).rejects.toThrow('line 1: this is one part of a long fact');
});

test("a record's own lists are its metadata, and a list's records belong to its document's user", async () => {
  expect(await read('a.jsonl', '{"text": "x", "entities": ["Ann"], "complete": true}')).toMatchObject([
    { text: 'x', metadata: { entities: ['Ann'], complete: true } },
  ]);
  const document = { user_id: 'ann', memories: [{ memory: 'x' }, { memory: 'y', user: 'bob' }] };
  expect(await read('a.json', JSON.stringify(document))).toMatchObject([{ user_id: 'ann' }, { user_id: 'bob' }]);
});

test('an export whose keys were sorted still goes to its user', async () => {
  const fact = { message_id: 1, status: 'ACTIVE', subject: 'city', supersedes: null, value: 'Oslo' };
  for (const document of [
    { complete: true, exported_at: '2024-01-01', facts: [fact], user_id: 'ann' },
    { records: [fact], space: { user_id: 'ann' } },
  ]) {
    expect(await read('a.json', JSON.stringify(document))).toMatchObject([{ user_id: 'ann' }]);
  }
});

test('--user never merges two users', async () => {
  await expect(read('a.csv', 'user,text\nann,x\nbob,y', { user: 'me' })).rejects.toThrow('line 3: it names a second');
});

test('a Markdown note keeps the words that introduce it', async () => {
  const markdown = `---\ntitle: x\n---\n# CLAUDE.md\n\n## Never\n- Push to main\n- Edit:\n  - dist/\n\n<!-- hidden -->
## Tests\nThey run\noffline.\n\nRun them with:\n\`\`\`sh\nnpm test\n\`\`\`\n\n| Tool | Use |\n|-|-|\n| vitest | unit |\n\n- [ ] Add fuzzing`;
  expect((await read('CLAUDE.md', markdown)).map((entry) => entry?.text)).toEqual([
    'Never: Push to main',
    'Never: Edit: dist/',
    'Tests: They run offline.',
    'Tests: Run them with: npm test',
    'Tests: Tool: vitest; Use: unit',
    'Tests: To do: Add fuzzing',
  ]);
});
