import { listPrincipals as list, listTenants } from '@vayl/db';
import { z } from 'zod';
import { fitting, inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { type PrincipalView, principalView } from './principal-view.ts';

function line({ id, name, role, kind, tenant, scopes, grants, status, expires_at }: PrincipalView): string {
  const details = [
    `role: ${role}`,
    `kind: ${inline(kind)}`,
    `tenant: ${tenant}`,
    scopes && `scopes: ${inline(scopes.join(','))}`,
    grants.length > 0 && `grants: ${grants.join(',')}`,
    expires_at && `expires: ${expires_at}`,
  ];
  return `• ${id} '${inline(name)}' (${details.filter(Boolean).join(', ')}) [${status}]`;
}

export const listPrincipals = defineTool({
  name: 'list_principals',
  title: 'List principals',
  description: "List the principals of the caller's tenant, or of every tenant for the operator. Keys are never shown.",
  set: 'memory',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({}),

  async run({ caller, tenant: own, services: { db } }) {
    const principals: PrincipalView[] = [];
    for (const tenant of caller.operator ? await listTenants(db) : [own]) {
      for (const principal of await db.read(tenant, list)) principals.push(principalView(tenant, principal));
    }
    return { principals };
  },

  render({ principals }) {
    const shown = fitting(principals, line);
    const rest = principals.length - shown.length;
    return (
      lines(shown.map(line), rest > 0 && `${rest} more are not shown. The REST interface lists them all.`) ||
      '(no principals yet)'
    );
  },
});
