import { z } from 'zod';

import { CAPABILITIES } from '../../access/roles.ts';
import { inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { grantsOf } from '../../workspace/access.ts';

export const getAccess = defineTool({
  name: 'get_access',
  title: 'What this credential may do',
  description: "The caller's tenant, principal, role, capabilities, grants and scopes. Every role may ask.",
  set: 'admin',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({}),

  run: async ({ caller, tenant }) => ({
    tenant: tenant.name,
    id: caller.id,
    name: caller.name,
    role: caller.role,
    capabilities: caller.role === null ? [] : [...CAPABILITIES[caller.role]],
    grants: grantsOf(caller),
    scopes: caller.scopes,
    operator: caller.operator,
  }),

  render: ({ tenant, id, name, role, capabilities, grants, scopes }) =>
    lines(
      `${id} '${inline(name)}' (role: ${role}, tenant: ${tenant})`,
      `Capabilities: ${capabilities.join(', ')}`,
      `Grants: ${grants.join(', ') || 'none'}`,
      `Scopes: ${scopes === null ? 'every user' : inline(scopes.join(', '))}`,
    ),
});
