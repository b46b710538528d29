import { acknowledge, findEscalation, lockSpace } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { invalid } from '../../refusal.ts';
import { defineAction } from '../../workspace/action.ts';
import { customer, reachOf } from '../../workspace/fields.ts';
import { minute, spaceView } from '../../workspace/views.ts';

export const acknowledgeEscalation = defineAction({
  name: 'acknowledge_escalation',
  title: 'Acknowledge an escalation',
  description:
    'Record that you have taken an open escalation. It decides nothing: the change still waits for confirm_change or reject_change.',
  input: z.strictObject({ escalation_id: field.id('The number shown as escalation #id.'), user_id: customer() }),

  async prepare(call, tx, args) {
    const id = args.escalation_id;
    const escalation = await findEscalation(tx, reachOf(call, args), id);
    if (!escalation) {
      throw invalid(`No open escalation #${id}. List them with search_tenant_records {"types": ["escalation"]}.`);
    }
    const space = lockSpace(tx, escalation.ref);
    return {
      space,
      args,
      async perform(actor) {
        const { principal, at } = await acknowledge(space, id, actor.id);
        call.note({ escalation: id });
        const taken = { acknowledged_by: principal, acknowledged_at: iso(at), by_another: principal !== actor.id };
        return { escalation_id: id, ...spaceView(space.ref), ...taken };
      },
    };
  },

  report: ({ escalation_id: id, acknowledged_by, acknowledged_at, by_another }) =>
    by_another
      ? `Escalation #${id} was already acknowledged by ${acknowledged_by} at ${minute(acknowledged_at)}, and stays with them.`
      : `Acknowledged escalation #${id}: it is with ${acknowledged_by}. The change still waits for confirm_change or reject_change.`,
});
