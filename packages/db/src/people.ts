import { isDeepStrictEqual } from 'node:util';
import { and, eq, isNull } from 'drizzle-orm';
import { type Params, statement } from './connection/statement.ts';
import type { Transaction } from './connection/transaction.ts';
import type { Database } from './database.ts';
import { openPrincipal, ownPrincipal, type Profile, sealProfile } from './principals.ts';
import { principals } from './schema/control.ts';
import type { Tenant } from './tenants.ts';

// A person is a principal who signs in with an identity provider, and has no API key.
const PERSON = 'person_';
const ERASED: Profile = {
  name: '(erased)',
  role: 'auditor',
  kind: 'human',
  scopes: [],
  grants: [],
  monthlyBudget: null,
};

export const isPerson = (id: string): boolean => id.startsWith(PERSON);

const byId = statement((db, p: Params<{ tenant: number; id: string }>) =>
  db
    .select()
    .from(principals)
    .where(and(eq(principals.tenant, p.tenant), eq(principals.id, p.id))),
);

/**
 * The person's principal id, or null if they have been revoked. The id is a keyed hash, since it goes into the
 * audit log, which cannot be edited. Their profile is written only when it is new or has changed.
 */
export async function admitPerson(
  db: Database,
  tenant: Tenant,
  { issuer, subject }: { issuer: string; subject: string },
  seen: Profile,
): Promise<string | null> {
  const id = PERSON + tenant.keys.uuid('person', issuer, subject).replaceAll('-', '');
  const [row] = await db.pool.use((session) => byId(session, { tenant: tenant.id, id }));
  if (row && row.revokedAt !== null) return null;
  const known = row && openPrincipal(tenant, row);
  if (known && isDeepStrictEqual(known, { ...known, ...seen })) return id;
  const profile = sealProfile(tenant, id, seen);
  const written = await db.write(tenant, (tx) =>
    tx.db
      .insert(principals)
      .values({ tenant: tenant.id, id, profile, createdAt: tenant.now })
      .onConflictDoUpdate({
        target: [principals.tenant, principals.id],
        set: { profile },
        setWhere: isNull(principals.revokedAt),
      }),
  );
  return written.rowCount === 1 ? id : null;
}

/** The row stays, with nothing personal in it: without it their next token would let them back in. */
export async function erasePerson(tx: Transaction, id: string): Promise<void> {
  await tx.db
    .update(principals)
    .set({ profile: sealProfile(tx.tenant, id, ERASED), revokedAt: tx.tenant.now })
    .where(ownPrincipal(tx, id));
}

export async function reinstatePerson(tx: Transaction, id: string): Promise<void> {
  await tx.db.update(principals).set({ revokedAt: null }).where(ownPrincipal(tx, id));
}
