import { findTenant, type Tenant } from '@vayl/db';
import type { Runtime } from '../runtime.ts';
import type { Tool, ToolResult } from '../tool.ts';

/**
 * One call of a long job, as the local admin. It keeps the erasure epoch of the job's start, so a user who is erased
 * meanwhile is not written again.
 */
export async function callAsAdmin(runtime: Runtime, atStart: Tenant, tool: Tool, args: object): Promise<ToolResult> {
  const [caller, tenant] = await Promise.all([runtime.localCaller(), findTenant(runtime.db, atStart.name)]);
  if (tenant?.id !== atStart.id) throw new Error(`the tenant '${atStart.name}' has been deleted.`);
  const result = await runtime.call(tool, args, {
    ...caller,
    tenant: { ...tenant, erasureEpoch: atStart.erasureEpoch },
  });
  if (result.outcome !== 'ok') throw new Error(result.text);
  return result;
}
