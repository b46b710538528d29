import { findAction, isActivePrincipal, LOCAL_PRINCIPAL, settleAction } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../../arguments/fields.ts';
import { denied, invalid } from '../../../refusal.ts';
import { defineTool } from '../../../tool.ts';
import { WRITES_OFF } from '../../../workspace/access.ts';
import type { ActionTool } from '../../../workspace/action.ts';
import { reachOf } from '../../../workspace/fields.ts';
import { writeActions } from '../../../workspace/settings.ts';
import { acknowledgeEscalation } from '../acknowledge-escalation.ts';
import { pauseAgent } from '../pause-agent.ts';
import { resumeAgent } from '../resume-agent.ts';
import { sendReply } from '../send-reply.ts';

const ACTIONS: ActionTool[] = [acknowledgeEscalation, sendReply, pauseAgent, resumeAgent];

export const decideAction = defineTool({
  name: 'decide_action',
  title: 'Approve or reject a held action',
  description: 'Decide a workspace write action that waits. Approving runs it, once. Nobody may approve their own.',
  set: 'admin',
  capability: 'approve',
  effect: 'write',
  input: z.strictObject({
    action_id: field.id('As list_actions shows it.'),
    decision: z.enum(['approve', 'reject']),
  }),

  // The decision and the action commit together, so neither a crash nor a second approver can run it twice.
  run: (call, { action_id: id, decision }) =>
    call.write(async (tx) => {
      const notWaiting = invalid(`Action #${id} is not waiting for a decision. list_actions shows those that are.`);
      const held = await findAction(tx, reachOf(call), id);
      const action = ACTIONS.find(({ name }) => name === held?.tool);
      if (held?.status !== 'waiting' || !action) throw notWaiting;
      if (held.ref) call.concerns(held.ref);

      const approved = decision === 'approve';
      if (approved && held.requestedBy === call.caller.id) throw denied('another principal must approve your action.');
      if (approved && !writeActions.get(call.tenant)) throw denied(WRITES_OFF);
      if (approved && held.requestedBy !== LOCAL_PRINCIPAL && !(await isActivePrincipal(tx, held.requestedBy))) {
        throw denied('the principal that asked for this action is revoked or has expired, so it can only be rejected.');
      }
      const prepared = approved ? await action.prepare(call, tx, held.args) : null;
      const status = approved ? 'approved' : 'rejected';
      if (!(await settleAction(tx, id, status, call.caller.id))) throw notWaiting;

      call.note({ held: id, tool: held.tool, status, requested_by: held.requestedBy });
      const result = prepared && (await prepared.perform({ id: held.requestedBy }));
      return { action_id: id, status, result, report: result && action.report(result) };
    }),

  render: ({ action_id, report }) =>
    report === null ? `Rejected action #${action_id}: it will not run.` : `Approved action #${action_id}. ${report}`,
});
