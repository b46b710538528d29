import { type AuditEvent, appendAudit, DatabaseUnavailable, userHash } from '@vayl/db';
import { authoriseTool, authoriseUsers } from '../access/authorise.ts';
import type { Caller } from '../access/caller.ts';
import type { SpaceArguments } from '../arguments/fields.ts';
import { maskArguments } from '../arguments/mask.ts';
import { type Arguments, parseArguments, refuseBlankUser } from '../arguments/parse.ts';
import type { Tool, ToolResult } from '../tool.ts';
import { createAuditWriter } from './audit-writer.ts';
import { type Call, spaceOf } from './call.ts';
import { toFailure } from './failure.ts';

export type Pipeline = (tool: Tool, args: unknown, caller: Caller, requestId?: string) => Promise<ToolResult>;

/** Every call, from every interface, runs through here: authorise, parse, run, audit, count. It never rejects. */
export function createPipeline({ services, sweeps, usage }: Pick<Call, 'services' | 'sweeps' | 'usage'>): Pipeline {
  const { db, log } = services;
  const writeAudit = createAuditWriter(db);

  return async (tool, given, caller, requestId) => {
    const started = performance.now();
    const { tenant } = caller;
    const event: AuditEvent = {
      at: tenant.now,
      action: tool.name,
      outcome: 'ok',
      principal: caller.id,
      user: null,
      space: null,
      detail: {},
    };
    let needsEntry = true;
    let parsing = false;

    const call: Call = {
      tool: tool.name,
      caller,
      tenant,
      now: tenant.now,
      services,
      sweeps,
      usage,
      read: (work) => db.read(tenant, work),
      async write(work, target = tenant) {
        const result = await db.write(target, async (tx) => {
          const value = await work(tx);
          appendAudit(tx, [event]);
          return value;
        });
        if (target.id === tenant.id) needsEntry = false;
        return result;
      },
      note: (detail) => void Object.assign(event.detail, detail),
    };

    let result: ToolResult;
    try {
      authoriseTool(caller, tool);
      refuseBlankUser(tool, given);
      parsing = true;
      const args = parseArguments(tool, given, caller);
      parsing = false;
      locate(event, call, args);
      authoriseUsers(caller, tool, args);
      result = await run(tool, call, args);
      // A read is on record before it is answered.
      if (needsEntry) await writeAudit(tenant, event);
    } catch (error) {
      result = toFailure(error, log, { tool: tool.name, requestId });
      if (parsing) result.unparsed = true;
      if (!(error instanceof DatabaseUnavailable)) {
        const action = result.outcome === 'denied' ? 'access_denied' : tool.name;
        await writeAudit(tenant, { ...event, action, outcome: result.outcome, detail: { tool: tool.name } }).catch(
          (unwritten: unknown) => toFailure(unwritten, log, { tool: tool.name, requestId }),
        );
      }
    }

    const elapsed = performance.now() - started;
    usage.add(tenant, 'calls', tool.name);
    usage.add(tenant, 'errors', tool.name, result.outcome === 'failed' ? 1 : 0);
    usage.add(tenant, 'latency_ms', tool.name, elapsed);
    sweeps.afterCall(tenant);
    log.debug({ requestId, tool: tool.name, outcome: result.outcome, ms: Math.round(elapsed) }, 'call');
    return result;
  };
}

function locate(event: AuditEvent, call: Call, args: Arguments): void {
  if (typeof args.user_id !== 'string') return;
  const space = typeof args.agent_id === 'string' ? spaceOf(call, args as Arguments & SpaceArguments) : null;
  event.user = space?.user ?? userHash(call.tenant, args.user_id);
  event.space = space?.id ?? null;
}

async function run(tool: Tool, call: Call, given: Arguments): Promise<ToolResult> {
  // Administration stores no memory, and may be handed a secret on purpose.
  const { args, masked } = tool.set === 'admin' ? { args: given, masked: [] } : await maskArguments(given);
  const data = await tool.run(call, args);
  const notice =
    masked.length > 0 ? `\nMasked ${masked.length} secret(s) on the way in: ${[...new Set(masked)].join(', ')}.` : '';
  return { outcome: 'ok', text: tool.render(data, args) + notice, data };
}
