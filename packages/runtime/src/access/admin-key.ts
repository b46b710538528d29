import { addApiKey, auditLocalAction, createPrincipal, type Database, isFirstOffer, type Profile } from '@vayl/db';
import { localCaller } from './authenticate.ts';

const OPERATOR: Profile = {
  name: 'admin',
  role: 'admin',
  kind: 'human',
  scopes: null,
  grants: [],
  monthlyBudget: null,
};

/**
 * Makes a key from outside an operator's, once: replicas that start together add one principal, and a restart does
 * not bring back a key that was revoked. It takes a seat even when none is free, so a licence never locks the operator out.
 */
export async function adoptAdminKey(db: Database, key: string): Promise<void> {
  const { tenant } = await localCaller(db);
  await db.write(tenant, async (tx) => {
    if (!(await isFirstOffer(tx, key))) return;
    const { id } = await createPrincipal(tx, OPERATOR, null);
    await addApiKey(tx, id, key);
    auditLocalAction(tx, 'create_principal', { created: id, role: OPERATOR.role });
  });
}
