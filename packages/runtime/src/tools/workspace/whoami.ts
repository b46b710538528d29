import { z } from 'zod';
import { limitsInForce } from '../../limits/index.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { grantsOf } from '../../workspace/access.ts';
import { excerpt, quoted } from '../../workspace/views.ts';

export const whoami = defineTool({
  name: 'whoami',
  title: 'Who am I',
  description: "This connection's workspace, principal, role, grants, scopes, endpoint, rate limits and budget left.",
  set: 'workspace',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({}),

  async run(call) {
    const { id, name, role, credential, scopes, endpoint = 'direct' } = call.caller;
    return {
      tenant: call.tenant.name,
      principal: { id, name, role, credential },
      grants: grantsOf(call.caller),
      scopes,
      endpoint,
      limits: await limitsInForce(call),
    };
  },

  render: ({ tenant, principal, grants, scopes, endpoint, limits: { per_minute, monthly_budget: budget } }) =>
    lines(
      `Workspace: ${tenant}`,
      `Principal: ${quoted(principal.name)} (${principal.id}), role ${principal.role}, by ${principal.credential}`,
      `Grants: ${grants.join(', ')}`,
      `Scopes: ${scopes === null ? 'every customer' : excerpt(JSON.stringify(scopes), 2000)}`,
      `Endpoint: ${endpoint}`,
      `Rate limits a minute: ${Object.entries(per_minute)
        .map(([name, rate]) => `${name} ${rate || 'unlimited'}`)
        .join(', ')}`,
      `Monthly budget: ${budget ? `${budget.left} of ${budget.calls} calls left, until ${budget.renews_at}` : 'unlimited'}`,
    ),
});
