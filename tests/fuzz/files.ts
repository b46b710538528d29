import * as fc from 'fast-check';
import { junk } from './arguments.ts';

const FACT = {
  ...{ id: 2, message_id: 1, subject: 'city', value: 'Oslo', status: 'ACTIVE', list: false, metadata: { a: 1 } },
  ...{ valid_from: '2024-01-01', earlier: [{ value: 'oslo', statement: null, until: '2024-02-01' }] },
};

/** Good files, as the documents that they hold one after another. */
const DOCUMENTS: unknown[][] = [
  [
    { subject: 'city', value: 'Oslo', op: 'set', kind: 'state', confidence: 0.9, entity: 'Ann', status: 'ACTIVE' },
    { text: 'We use Vim.', user: 'ann', date: '1 Feb 2024', verbatim: true, metadata: { a: [1] }, source: 'crm' },
    { facts: [{ subject: 'plan', value: 'pro' }], valid_from: '2024-01-01', valid_to: '2024-03-01' },
  ],
  [{ results: [{ id: 'a', memory: 'Likes tea', user_id: 'ann', created_at: '2024-01-01T10:00:00-08:00' }] }],
  [{ relations: [{ source: 'ann', relationship: 'owns', target: 'billing' }] }],
  [
    { type: 'entity', name: 'Ann', entityType: 'person', observations: ['Speaks Norwegian'] },
    { type: 'relation', from: 'Ann', to: 'Acme', relationType: 'works_at' },
  ],
  [
    { format: 'vayl-user', version: 1 },
    { user_id: 'ann', exported_at: '2024-03-01', complete: true, facts: [FACT], messages: [{ id: 1 }] },
  ],
  [{ space: { user_id: 'ann' }, records: [{ subject: 'city', value: 'Oslo', status: 'SUPERSEDED', supersedes: 1 }] }],
];

/** The value with one of its parts, at any depth, replaced or left out. */
export function altered(value: unknown): fc.Arbitrary<unknown> {
  const parts = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (parts.length === 0) return fc.oneof({ arbitrary: junk, weight: 5 }, fc.constant(undefined));
  const inner = parts.map(([name, part]) =>
    altered(part).map((other) => Object.assign(structuredClone(value as object), { [name]: other })),
  );
  return fc.oneof(junk, { arbitrary: fc.oneof(...inner), weight: 9 });
}

const STRAY = ['"', ',', ';', '\n', '\r', '\0', '{', ']', '\\', '\\ud83d', '\uFEFF', '|', '```', '> ', '1e999'];

/** The text whole, or cut short, or with bytes lost or put in. */
export function damaged(texts: fc.Arbitrary<string>): fc.Arbitrary<Buffer> {
  const stray = fc.oneof(fc.constantFrom(...STRAY).map(Buffer.from), fc.uint8Array({ maxLength: 2 }));
  const edits = fc.tuple(texts, fc.noBias(fc.nat()), fc.constantFrom(0, 1, 5, Infinity), stray);
  const edited = edits.map(([text, place, lost, added]) => {
    const bytes = Buffer.from(text);
    const at = place % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + lost)]);
  });
  return fc.oneof({ arbitrary: texts.map((text) => Buffer.from(text)), weight: 2 }, edited);
}

export const asLines = (documents: unknown, indent = 0): string =>
  [documents]
    .flat()
    .map((document) => `${JSON.stringify(document, null, indent)}\n`)
    .join('');

const json = fc.tuple(fc.oneof(...DOCUMENTS.map(altered)), fc.constantFrom(0, 1)).map((both) => asLines(...both));

const ROWS = [
  ['subject', 'value', 'text', 'user', 'date', 'confidence', 'metadata', 'status', 'team'],
  ['city', 'Oslo', '', 'ann', '13/02/2024', '0,9', '{"a": 1}', 'ACTIVE', 'red'],
  ['', '', 'We use Vim.', 'bob', '1706779800', '', '', '', ''],
];
const quoted = (cell: unknown): string =>
  `"${(typeof cell === 'string' ? cell : (JSON.stringify(cell) ?? '')).replaceAll('"', '""')}"`;
const csv = fc.tuple(altered(ROWS), fc.constantFrom(',', ';', '\t')).map(([rows, delimiter]) =>
  [rows]
    .flat()
    .map((row) => [row].flat().map(quoted).join(delimiter))
    .join('\n'),
);

const OPENERS = [
  '',
  '',
  '# ',
  '## ',
  '- ',
  '  - ',
  '1. ',
  '- [x] ',
  '> ',
  '    ',
  '```',
  '| ',
  '<div>',
  '<!--',
  '[a]: ',
];
const line = fc.tuple(
  fc.array(fc.constantFrom(...OPENERS), { maxLength: 3 }),
  fc.oneof(fc.constantFrom('', 'Use Vim', 'Never:', '---', '===', 'a | b', '-|-', '-->'), junk.map(quoted)),
);
const markdown = fc.array(line).map((lines) => lines.map(([openers, text]) => openers.join('') + text).join('\n'));

/** By extension. */
export const FILES = { json: damaged(json), csv: damaged(csv), md: damaged(markdown) };

/** What a message holds when it comes from a slip in the code, and not from a check. */
export const INTERNAL =
  /\[object |Cannot |not a function|not iterable|call stack|Invalid time|Failed query|'undefined'/;
