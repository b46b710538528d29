import { isPerson, reinstatePerson as reinstate } from '@vayl/db';
import { z } from 'zod';
import { managePrincipal, principalId } from '../../access/manage-principal.ts';
import { invalid } from '../../refusal.ts';
import { defineTool } from '../../tool.ts';

export const reinstatePerson = defineTool({
  name: 'reinstate_person',
  title: 'Reinstate a person',
  description: 'Let a person who was revoked sign in again. A revoked API key can never be brought back.',
  set: 'admin',
  capability: 'admin',
  effect: 'write',
  input: z.strictObject({ principal_id: principalId() }),

  run: (call, { principal_id: id }) =>
    managePrincipal(call, id, async (tx) => {
      if (!isPerson(id)) throw invalid('A revoked API key stays revoked. Issue a new one with create_principal.');
      await reinstate(tx, id);
      call.note({ reinstated: id });
      return { id };
    }),

  render: ({ id }) => `Reinstated ${id}: they can sign in again.`,
});
