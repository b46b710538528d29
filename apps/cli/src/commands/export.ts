import { existsSync } from 'node:fs';
import { checkNames, exportTenant, exportUser } from '@vayl/runtime/transfer';
import { withRuntime } from '../open-runtime.ts';
import { readSettings } from '../settings/index.ts';
import { tenantNamed } from '../tenant-named.ts';

export async function exportFile(path: string, options: { tenant?: string; user?: string }): Promise<void> {
  const { user } = options;
  checkNames(options);
  if (existsSync(path)) throw new Error(`${path} exists already. Remove it, or choose another name.`);
  await withRuntime(readSettings(), async (runtime) => {
    const tenant = await tenantNamed(runtime.db, options.tenant);
    if (user === undefined) {
      const rows = await exportTenant(runtime.db, tenant, path);
      console.log(`Exported the tenant '${tenant.name}' (${rows} rows) to ${path}.`);
      console.log(
        "It holds the tenant's keys, so whoever has it can read everything. Keep it as you would a password.",
      );
    } else {
      const facts = await exportUser(runtime, tenant, user, path);
      console.log(`Exported '${user}' (${facts} facts) to ${path}, in plain text.`);
    }
  });
}
