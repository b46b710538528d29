import { summariseTenants } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import { fitting, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

interface TenantView {
  id: number;
  name: string;
  created_at: string;
  active_principals: number;
}

const line = ({ id, name, created_at, active_principals }: TenantView): string =>
  `• ${name} (#${id}, created ${created_at}, ${active_principals} active principal(s))`;

export const listTenants = defineTool({
  name: 'list_tenants',
  title: 'List tenants',
  description: 'List every tenant for the operator. Any other admin sees only its own.',
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({}),

  async run({ caller, tenant, services: { db } }) {
    const found = await summariseTenants(db, caller.operator ? undefined : tenant.id);
    return {
      tenants: found.map(({ id, name, createdAt, active }): TenantView => {
        return { id, name, created_at: iso(createdAt), active_principals: active };
      }),
    };
  },

  render({ tenants }) {
    const shown = fitting(tenants, line);
    const rest = tenants.length - shown.length;
    return lines(shown.map(line), rest > 0 && `${rest} more are not shown. The reply's data lists them all.`);
  },
});
