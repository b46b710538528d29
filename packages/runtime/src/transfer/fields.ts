import { toKey } from '@vayl/memory';
import { LIMITS } from '../arguments/fields.ts';

/** Each field of a record, with the other names that it goes by. Where a record has several, the first one wins. */
const NAMES = {
  subject: ['key', 'attribute'],
  value: [],
  text: ['memory', 'content', 'message', 'note', 'notes', 'fact'],
  facts: [],
  user_id: ['user', 'userid'],
  agent_id: ['agent', 'agentid'],
  run_id: ['run', 'runid'],
  observed_at: ['observedat', 'updated_at', 'created_at', 'date', 'timestamp'],
  valid_from: [],
  valid_to: [],
  expires_at: ['expiresat', 'expiration_date', 'expires'],
  op: [],
  replaces: [],
  entity: [],
  scope: [],
  kind: [],
  confidence: [],
  statement: [],
  source: [],
  metadata: [],
  status: [],
  verbatim: [],
} satisfies Record<string, string[]>;

type Field = keyof typeof NAMES;
export type Fields = Partial<Record<Field, unknown>>;

const SPELLINGS = Object.entries(NAMES).flatMap(([name, others]) =>
  [name, ...others].map((spelling) => [spelling, name as Field] as const),
);
const FIELD_OF = new Map(SPELLINGS);

/** The source's own bookkeeping, which means nothing here. */
const DROPPED = ['id', 'hash', 'score', 'embedding', 'structured_attributes'];

/** `User ID`, `userId` and `user-id` are all `user_id`. What is too long for a name could take long to normalise. */
export const spellingOf = (name: string): string =>
  name.length > LIMITS.name ? name : toKey(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1_$2'));

export const fieldNamed = (name: string): Field | undefined => FIELD_OF.get(spellingOf(name));

/** Any JSON value as text. `String` throws on an object that has a field named `toString`. */
export const asText = (value: unknown): string => (typeof value === 'object' ? JSON.stringify(value) : String(value));

/** A record's known fields, and all else in it. */
export function splitFields(record: object): { fields: Fields; others: Record<string, unknown> } {
  const given = new Map(
    Object.entries(record)
      .filter(([, value]) => value !== null && value !== undefined && value !== '')
      .map(([name, value]) => [spellingOf(name), value]),
  );
  const fields: Fields = {};
  for (const [spelling, name] of SPELLINGS) {
    if (name in fields || !given.has(spelling)) continue;
    fields[name] = given.get(spelling);
    given.delete(spelling);
  }
  for (const name of DROPPED) given.delete(name);
  return { fields, others: Object.fromEntries(given) };
}
