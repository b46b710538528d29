import type { Tenant } from '@vayl/db';
import { z } from 'zod';
import { lines } from '../../../replies/lines.ts';
import { defineTool } from '../../../tool.ts';
import { businessHours, describeHours } from '../../../workspace/business-hours.ts';
import { approvalPolicy, writeActions } from '../../../workspace/settings.ts';

export const settingsOf = (tenant: Tenant) => ({
  write_actions: writeActions.get(tenant),
  require_approval: approvalPolicy.get(tenant),
  business_hours: businessHours.get(tenant),
});

export const renderSettings = (settings: ReturnType<typeof settingsOf>): string =>
  lines(
    `Write actions: ${settings.write_actions ? 'on' : 'off'}`,
    `Approval required for: ${settings.require_approval.join(', ') || 'none'}`,
    `Business hours: ${describeHours(settings.business_hours)}`,
  );

export const getWorkspaceSettings = defineTool({
  name: 'get_workspace_settings',
  title: 'Show the workspace settings',
  description: 'Whether write actions are on, which of them need approval, and the business hours.',
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({}),
  run: async ({ tenant }) => settingsOf(tenant),
  render: renderSettings,
});
