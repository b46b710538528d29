import { findTenantOfPrincipal, isPerson, lockPrincipal, type Principal, type Transaction } from '@vayl/db';
import * as field from '../arguments/fields.ts';
import type { Call } from '../pipeline/call.ts';
import { denied, invalid } from '../refusal.ts';
import { makesOperator } from './authenticate.ts';

export const principalId = () =>
  field
    .name()
    .refine((id) => /^\w+$/.test(id), 'it is not the id of a principal')
    .describe('As list_principals shows it: prin_… or person_…');

/** Changes one principal, in its own tenant, if the caller may. Another tenant's is treated as one that never existed. */
export async function managePrincipal<T>(
  call: Call,
  id: string,
  change: (tx: Transaction, principal: Principal) => Promise<T>,
): Promise<T> {
  const { operator } = call.caller;
  const tenant = (operator && (await findTenantOfPrincipal(call.services.db, id))) || call.tenant;
  return call.write(async (tx) => {
    const principal = await lockPrincipal(tx, id);
    if (!principal) throw invalid('No principal has that id. list_principals shows the ids.');
    if (!operator && !isPerson(id) && makesOperator(principal.role, tenant.name)) {
      throw denied("only the operator may change the operator's keys.");
    }
    return change(tx, principal);
  }, tenant);
}
