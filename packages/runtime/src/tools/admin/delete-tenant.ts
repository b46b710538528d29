import { DEFAULT_TENANT, deleteTenant as remove } from '@vayl/db';
import { z } from 'zod';
import { noSuchTenant, tenantFor } from '../../access/tenant-for.ts';
import * as field from '../../arguments/fields.ts';
import { denied, invalid } from '../../refusal.ts';
import { defineTool } from '../../tool.ts';

export const deleteTenant = defineTool({
  name: 'delete_tenant',
  title: 'Delete a tenant',
  description:
    'Delete a tenant for good, with its memory, principals, settings, audit log and encryption keys. For the operator only.',
  set: 'admin',
  capability: 'admin',
  effect: 'destructive',
  input: z.strictObject({
    tenant: field.tenantName().describe('The tenant to delete.'),
    confirm: field.name().describe("The tenant's name once more."),
  }),

  async run(call, { tenant: name, confirm }) {
    if (!call.caller.operator) throw denied('only the operator may delete a tenant.');
    if (name === DEFAULT_TENANT)
      throw invalid("The tenant 'default' holds the operator's keys, and cannot be deleted.");
    if (confirm !== name)
      throw invalid(`Nothing was deleted. This cannot be undone: to go ahead, set confirm to "${name}".`);
    const tenant = await tenantFor(call, name);
    return call.write(async (tx) => {
      const rows = await remove(tx, tenant);
      if (rows === null) throw noSuchTenant();
      call.note({ deleted_tenant: tenant.id, rows });
      return { id: tenant.id, tenant: name, rows };
    });
  },

  render: ({ id, tenant, rows }) => `Deleted tenant '${tenant}' (#${id}): its keys and ${rows} row(s) are gone.`,
});
