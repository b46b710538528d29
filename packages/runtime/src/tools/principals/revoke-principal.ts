import { erasePerson, erasePrincipal, isPerson, revokePrincipal as revoke } from '@vayl/db';
import { z } from 'zod';
import { managePrincipal, principalId } from '../../access/manage-principal.ts';
import { defineTool } from '../../tool.ts';

export const revokePrincipal = defineTool({
  name: 'revoke_principal',
  title: 'Revoke a principal',
  description:
    "Revoke a principal: its key, or a person's sign-in, fails from the next request on. With erase, its name and record go too. Its facts stay.",
  set: 'memory',
  capability: 'admin',
  effect: 'destructive',
  input: z.strictObject({
    principal_id: principalId(),
    erase: z.boolean().default(false).describe('Also remove its record.'),
  }),

  run: (call, { principal_id: id, erase }) =>
    managePrincipal(call, id, async (tx) => {
      if (!erase) await revoke(tx, id);
      else if (isPerson(id)) await erasePerson(tx, id);
      else await erasePrincipal(tx, id);
      call.note({ revoked: id, erased: erase });
      return { id, erased: erase };
    }),

  render({ id, erased }) {
    if (isPerson(id)) {
      return erased
        ? `Erased ${id}: their name is gone, and they can no longer sign in.`
        : `Revoked ${id}: they can no longer sign in.`;
    }
    return erased ? `Erased ${id}: its key and its record are gone.` : `Revoked ${id}: its key no longer works.`;
  },
});
