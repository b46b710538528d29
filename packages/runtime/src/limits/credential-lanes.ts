import { hash } from 'node:crypto';
import { type Database, inLane } from '@vayl/db';
import type { Caller } from '../access/caller.ts';

const REMEMBERED = 50_000;

type Lookup = (db: Database, bearer: string) => Promise<Caller | null>;

/**
 * Looking up a credential takes a connection before its tenant is known. So one that was good last time waits in its
 * tenant's lane, and all others share one lane: neither a tenant nor a stranger can crowd out the rest.
 */
export function inCredentialLane(db: Database, lookup: Lookup): (bearer: string) => Promise<Caller | null> {
  const tenants = new Map<string, number>();

  return async (bearer) => {
    const digest = hash('sha256', bearer, 'base64');
    const known = tenants.get(digest);
    const caller = await lookup(inLane(db, known ?? 'strangers'), bearer);
    if (!caller) tenants.delete(digest);
    else if (known === undefined) {
      if (tenants.size >= REMEMBERED) tenants.clear();
      tenants.set(digest, caller.tenant.id);
    }
    return caller;
  };
}
