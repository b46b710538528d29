import { holdAction, type LockedSpace, type Transaction } from '@vayl/db';
import type { z } from 'zod';
import type { Call } from '../pipeline/call.ts';
import { defineTool, type Tool } from '../tool.ts';
import { requiresApproval, type WriteTool } from './settings.ts';

/** The principal in whose name an action runs, which after an approval is not the caller. */
export interface Actor {
  id: string;
}

/** An action that has been checked and can run in this transaction. */
export interface Prepared<Args, Data> {
  /** Null when it concerns the whole tenant. */
  space: LockedSpace | null;
  /** The arguments, made exact enough to find the same target later. */
  args: Args;
  perform(actor: Actor): Promise<Data>;
}

interface Action<Input extends z.ZodObject, Data>
  extends Pick<Tool<Input>, 'title' | 'description' | 'input' | 'openWorld'> {
  name: WriteTool;
  /** Throws a `Refusal` if it cannot be done. It runs when the action is asked for, and again when it is approved. */
  prepare(call: Call, tx: Transaction, args: z.output<Input>): Promise<Prepared<z.output<Input>, Data>>;
  report(data: Data): string;
}

type Result<Data> = { status: 'waiting'; action_id: number } | ({ status: 'done' } & Data);

export type ActionTool<Input extends z.ZodObject = z.ZodObject, Data = object> = Action<Input, Data> &
  Tool<Input, Result<Data>>;

/** A workspace write tool. Where the tenant's policy asks for approval, a call is held instead of performed. */
export function defineAction<Name extends WriteTool, Input extends z.ZodObject, Data extends object>(
  action: Action<Input, Data> & { name: Name },
): ActionTool<Input, Data> & { name: Name } {
  const tool = defineTool<Name, Input, Result<Data>>({
    ...action,
    set: 'workspace',
    capability: 'write',
    effect: 'write',
    run: (call, given) =>
      call.write(async (tx): Promise<Result<Data>> => {
        const { space, args, perform } = await action.prepare(call, tx, given);
        if (space) call.concerns(space.ref);
        if (!requiresApproval(call.tenant, action.name)) return { status: 'done', ...(await perform(call.caller)) };
        const id = await holdAction(tx, { tool: action.name, requestedBy: call.caller.id, space, args });
        call.note({ held: id });
        return { status: 'waiting', action_id: id };
      }),
    render: (result) =>
      result.status === 'done'
        ? action.report(result)
        : `Not done yet: ${action.name} needs approval here, and waits as action #${result.action_id}. It runs once another principal approves it with decide_action. Do not send it again.`,
  });
  return Object.assign(tool, { prepare: action.prepare, report: action.report });
}
