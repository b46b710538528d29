import { type AuditEvent, appendAudit, DatabaseUnavailable, userHash } from '@vayl/db';
import { authoriseTool, authoriseUsers } from '../access/authorise.ts';
import type { Caller } from '../access/caller.ts';
import type { SpaceArguments } from '../arguments/fields.ts';
import { maskArguments } from '../arguments/mask.ts';
import { type Arguments, parseArguments, refuseBlankUser } from '../arguments/parse.ts';
import { ratesOfTool } from '../limits/limiter.ts';
import type { ModelsFor } from '../limits/model-slots.ts';
import type { Monitor } from '../monitor.ts';
import type { Tool, ToolResult } from '../tool.ts';
import { createMessageWriter } from '../writing/commit-messages.ts';
import type { AuditWriter } from './audit-writer.ts';
import { type Call, spaceOf } from './call.ts';
import { toFailure } from './failure.ts';
import type { RefusalTally } from './refusal-tally.ts';
import { createSharedReads } from './shared-reads.ts';

export type Pipeline = (tool: Tool, args: unknown, caller: Caller, requestId?: string) => Promise<ToolResult>;

interface Parts extends Pick<Call, 'services' | 'sweeps' | 'usage' | 'limiter'> {
  modelsFor: ModelsFor;
  writeAudit: AuditWriter;
  refusals: RefusalTally;
  monitor: Monitor;
}

/** Every call, from every interface, runs through here: limit, authorise, parse, run, audit, count. It never rejects. */
export function createPipeline(parts: Parts): Pipeline {
  const { services, sweeps, usage, limiter, modelsFor, writeAudit, refusals, monitor } = parts;
  const { db } = services;
  const lookUp = createSharedReads(db);
  const commitMessage = createMessageWriter(db);

  return async (tool, given, caller, requestId) => {
    const started = performance.now();
    const { tenant } = caller;
    const log = requestId === undefined ? services.log : services.log.child({ requestId });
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
      services: { ...services, ...modelsFor(tenant.id, () => limiter.admit(caller, ['model'])), log },
      limiter,
      sweeps,
      usage,
      read: (work) => db.read(tenant, work),
      lookUp: (work) => lookUp(tenant, work),
      write: (work, target = tenant) =>
        db.write(target, async (tx) => {
          const value = await work(tx);
          call.auditIn(tx);
          return value;
        }),
      commitMessage,
      auditIn(tx, detail) {
        appendAudit(tx, [{ ...event, detail: { ...event.detail, ...detail } }]);
        tx.afterCommit(() => {
          if (tx.tenant.id === tenant.id) needsEntry = false;
        });
      },
      note: (detail) => void Object.assign(event.detail, detail),
      concerns: ({ user, id }) => void Object.assign(event, { user, space: id }),
    };

    let result: ToolResult;
    try {
      // First, so that a flood of denied or malformed calls is limited too.
      await limiter.admit(caller, ratesOfTool(tool));
      authoriseTool(caller, tool);
      refuseBlankUser(tool, given);
      parsing = true;
      const args = parseArguments(tool, given, caller);
      parsing = false;
      locate(event, call, args);
      authoriseUsers(caller, tool, args);
      await limiter.spend(caller);
      result = await run(tool, call, args);
      // A read is on record before it is answered.
      if (needsEntry) await writeAudit(tenant, event);
    } catch (error) {
      result = toFailure(error, log, { tool: tool.name });
      if (parsing) result.unparsed = true;
      const action = result.outcome === 'denied' ? 'access_denied' : tool.name;
      const entry = { ...event, action, outcome: result.outcome, detail: { tool: tool.name } };
      if (result.outcome === 'limited') await refusals.add(tenant, entry);
      else if (!(error instanceof DatabaseUnavailable)) {
        await writeAudit(tenant, entry).catch((unwritten: unknown) => toFailure(unwritten, log, { tool: tool.name }));
      }
    }

    const elapsed = performance.now() - started;
    usage.add(tenant, 'calls', tool.name);
    usage.add(tenant, 'errors', tool.name, result.outcome === 'failed' ? 1 : 0);
    usage.add(tenant, 'latency_ms', tool.name, elapsed);
    monitor.call(tool.name, result.outcome, elapsed);
    sweeps.afterCall(tenant);
    log.debug({ tool: tool.name, outcome: result.outcome, ms: Math.round(elapsed) }, 'call');
    return result;
  };
}

function locate(event: AuditEvent, call: Call, args: Arguments): void {
  if (typeof args.user_id !== 'string') return;
  const whole = typeof args.agent_id === 'string' && typeof args.run_id === 'string';
  const space = whole ? spaceOf(call, args as Arguments & SpaceArguments) : null;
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
