import type { Fact } from '@vayl/memory';
import { and, eq, type Placeholder, type SQL } from 'drizzle-orm';
import type { Cipher } from '../keys/cipher.ts';
import type { Keyring } from '../keys/keyring.ts';
import { facts } from '../schema/facts.ts';
import type { OpenSpace } from '../spaces.ts';
import { linkHash, scopeHash, subjectHash } from './hashes.ts';

/** The columns that a fact is read from. All else about it is in the sealed body. */
export const factColumns = {
  id: facts.id,
  kind: facts.kind,
  status: facts.status,
  flag: facts.flag,
  list: facts.list,
  removal: facts.removal,
  messageId: facts.messageId,
  replaces: facts.replaces,
  validFrom: facts.validFrom,
  validTo: facts.validTo,
  expiresAt: facts.expiresAt,
  observedAt: facts.observedAt,
  learnedAt: facts.learnedAt,
  retiredAt: facts.retiredAt,
  body: facts.body,
};

export type FactRow = Pick<typeof facts.$inferSelect, keyof typeof factColumns>;
export type FactBody = Omit<Fact, keyof FactRow>;

const binding = (space: string, id: number): string => `fact:${space}:${id}`;

export function openBody(cipher: Cipher, space: string, { id, body }: Pick<FactRow, 'id' | 'body'>): FactBody {
  return cipher.open(body, binding(space, id));
}

/** Spelled out, because V8 turns a merged object of this size into a hash table, which slows all that reads it. */
export function openFact(cipher: Cipher, space: string, row: FactRow): Fact {
  const body = openBody(cipher, space, row);
  return {
    id: row.id,
    kind: row.kind,
    status: row.status,
    flag: row.flag,
    list: row.list,
    removal: row.removal,
    messageId: row.messageId,
    replaces: row.replaces,
    validFrom: row.validFrom,
    validTo: row.validTo,
    expiresAt: row.expiresAt,
    observedAt: row.observedAt,
    learnedAt: row.learnedAt,
    retiredAt: row.retiredAt,
    subject: body.subject,
    value: body.value,
    scope: body.scope,
    entity: body.entity,
    statement: body.statement,
    confidence: body.confidence,
    source: body.source,
    principal: body.principal,
    metadata: body.metadata,
    dated: body.dated,
    mayReplace: body.mayReplace,
    earlier: body.earlier,
    review: body.review,
    confirmed: body.confirmed,
  } satisfies Record<keyof Fact, unknown>;
}

export async function openFacts(space: OpenSpace, query: Promise<FactRow[]>): Promise<Fact[]> {
  const [state, rows] = await Promise.all([space.state, query]);
  return state ? rows.map((row) => openFact(state.cipher, space.ref.id, row)) : [];
}

/** Whatever has no column is sealed, so a new field of a fact is never stored in the clear by mistake. */
function partition(fact: Fact): { clear: Partial<FactRow>; body: Partial<FactBody> } {
  const clear: Record<string, unknown> = {};
  const body: Record<string, unknown> = {};
  for (const name in fact) (name in factColumns ? clear : body)[name] = fact[name as keyof Fact];
  return { clear, body };
}

export function toRow(keys: Keyring, cipher: Cipher, space: string, fact: Fact): Partial<typeof facts.$inferSelect> {
  const { clear, body } = partition(fact);
  return Object.assign(clear, {
    space,
    subject: subjectHash(keys, fact.subject),
    scope: scopeHash(keys, fact.scope),
    value: linkHash(keys, fact.value),
    entity: fact.entity === null ? null : linkHash(keys, fact.entity),
    live: fact.retiredAt === null,
    body: cipher.seal(body, binding(space, fact.id)),
  });
}

export function inSpace(p: { tenant: Placeholder; space: Placeholder }, ...conditions: (SQL | undefined)[]): SQL {
  return and(eq(facts.tenant, p.tenant), eq(facts.space, p.space), ...conditions) as SQL;
}
