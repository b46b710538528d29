import type { Tenant } from '@vayl/db';
import { tenantSetting } from '../tenant-setting.ts';

export const WRITE_TOOLS = ['acknowledge_escalation', 'send_reply', 'pause_agent', 'resume_agent'] as const;
export type WriteTool = (typeof WRITE_TOOLS)[number];

export const writeActions = tenantSetting<boolean>('write_actions', (stored = false) => stored);

/** The write tools whose calls wait for a second principal. */
export const approvalPolicy = tenantSetting<WriteTool[]>('require_approval', (stored = []) => stored);

export function requiresApproval(tenant: Tenant, tool: string): boolean {
  return approvalPolicy.get(tenant).some((name) => name === tool);
}

export interface Pause {
  /** A principal's id. */
  by: string;
  at: string;
  reason: string | null;
}

export const pause = tenantSetting<Pause, Pause | null>('pause', (stored) => stored ?? null);
