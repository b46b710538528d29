import { findTenantOfPrincipal, listPrincipals, revokePrincipal as revoke } from '@vayl/db';
import { z } from 'zod';
import { makesOperator } from '../../access/authenticate.ts';
import * as field from '../../arguments/fields.ts';
import { denied, invalid } from '../../refusal.ts';
import { defineTool } from '../../tool.ts';

export const revokePrincipal = defineTool({
  name: 'revoke_principal',
  title: 'Revoke a principal',
  description:
    'Revoke a principal: its key fails from the next request on. With erase, its name and record go too. Its facts stay.',
  set: 'memory',
  capability: 'admin',
  effect: 'destructive',
  input: z.strictObject({
    principal_id: field.name().describe('As list_principals shows it: prin_…'),
    erase: z.boolean().default(false).describe('Also remove its record.'),
  }),

  async run(call, { principal_id: id, erase }) {
    const { operator } = call.caller;
    const tenant = (operator && (await findTenantOfPrincipal(call.services.db, id))) || call.tenant;
    return call.write(async (tx) => {
      const principal = (await listPrincipals(tx)).find((found) => found.id === id);
      if (!principal) throw invalid('No principal has that id. list_principals shows the ids.');
      if (makesOperator(principal.role, tenant.name) && !operator)
        throw denied("only the operator may revoke the operator's keys.");
      await revoke(tx, id, erase);
      call.note({ revoked: id, erased: erase });
      return { id, erased: erase };
    }, tenant);
  },

  render: ({ id, erased }) =>
    erased ? `Erased ${id}: its key and its record are gone.` : `Revoked ${id}: its key no longer works.`,
});
