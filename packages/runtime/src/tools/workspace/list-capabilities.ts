import { z } from 'zod';
import { obstacleTo } from '../../access/authorise.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool, type Tool } from '../../tool.ts';
import { listenersOf } from '../../webhooks/endpoints.ts';
import { businessHours, describeHours, isOpenAt } from '../../workspace/business-hours.ts';
import { listing } from '../../workspace/fields.ts';
import { pause, requiresApproval } from '../../workspace/settings.ts';
import * as workspace from './index.ts';

interface Ability {
  tool: string;
  title: string;
  requires_approval: boolean;
  /** Null when this connection can use it. */
  obstacle: string | null;
}

// The list includes this tool, so it is read when called rather than on import.
const workspaceTools = (): Tool[] => Object.values<Tool>(workspace).filter(({ set }) => set === 'workspace');

export const listCapabilities = defineTool({
  name: 'list_capabilities',
  title: 'List capabilities',
  description: 'The live reply channels, the business hours, and what this connection can and cannot do, with reasons.',
  set: 'workspace',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject(listing()),

  async run({ tenant, caller, now }, { max_results }) {
    const hours = businessHours.get(tenant);
    // A URL's path and query may hold a token, so only admins see them.
    const channels = listenersOf(tenant, 'reply.sent').map(({ id, url }) => ({ id, host: new URL(url).host }));
    const tools = workspaceTools().map(
      (tool): Ability => ({
        tool: tool.name,
        title: tool.title,
        requires_approval: requiresApproval(tenant, tool.name),
        obstacle: obstacleTo(caller, tool),
      }),
    );
    return {
      channels: channels.slice(0, max_results),
      truncated: channels.length > max_results,
      business_hours: hours,
      open_now: hours && isOpenAt(hours, now),
      paused: pause.get(tenant) !== null,
      tools,
    };
  },

  render({ channels, truncated, business_hours, open_now, paused, tools }, { response_format }) {
    const detailed = response_format === 'detailed';
    const label = ({ tool, requires_approval }: Ability) => `${tool}${requires_approval ? ' (needs approval)' : ''}`;
    const can = tools.filter(({ obstacle }) => obstacle === null);
    const cannot = tools.filter(({ obstacle }) => obstacle !== null);
    return lines(
      `Channels: ${channels.map(({ id, host }) => `webhook to ${host}${detailed ? ` (${id})` : ''}`).join(', ') || 'none, so no reply can be sent'}`,
      truncated && 'There are more channels: raise max_results.',
      `Business hours: ${describeHours(business_hours)}${open_now === null ? '' : `, ${open_now ? 'open' : 'closed'} now`}`,
      `Agents: ${paused ? 'PAUSED' : 'running'}`,
      detailed ? ['Can:', ...can.map((one) => `  ${label(one)}: ${one.title}`)] : `Can: ${can.map(label).join(', ')}`,
      cannot.length > 0 &&
        (detailed
          ? ['Cannot:', ...cannot.map(({ tool, obstacle }) => `  ${tool}: ${obstacle}`)]
          : `Cannot: ${cannot.map(({ tool }) => tool).join(', ')} (the detailed format says why)`),
    );
  },
});
