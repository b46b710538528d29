import { listPrincipals as list, listApiKeys, listTenants } from '@vayl/db';
import { z } from 'zod';
import { fitting, inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { type PrincipalView, principalView } from './principal-view.ts';

function line({
  id,
  name,
  role,
  kind,
  tenant,
  scopes,
  grants,
  status,
  expires_at,
  last_used_at,
  old_keys,
}: PrincipalView): string {
  const details = [
    `role: ${role}`,
    `kind: ${inline(kind)}`,
    `tenant: ${tenant}`,
    scopes && `scopes: ${inline(scopes.join(','))}`,
    grants.length > 0 && `grants: ${grants.join(',')}`,
    expires_at && `expires: ${expires_at}`,
    last_used_at && `last used: ${last_used_at}`,
    ...old_keys.map((key) => `old key until ${key.expires_at}, last used ${key.last_used_at ?? 'never'}`),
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
      const [found, keys] = await db.read(tenant, (tx) => Promise.all([list(tx), listApiKeys(tx)]));
      for (const principal of found) principals.push(principalView(tenant, principal, keys));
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
