import { z } from 'zod';
import { tenantFor } from '../../access/tenant-for.ts';
import * as field from '../../arguments/fields.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

const LONGEST_SHOWN = 2000;
const SECRET_NAME = /secret|token|password|credential/i;

/** Goes by the look of a value, so that a new setting is covered without having to say so. */
function hideSecret(name: string, value: unknown): unknown {
  if (SECRET_NAME.test(name) && value !== null && typeof value !== 'number') return '(hidden)';
  if (typeof value !== 'string' || !/^https?:\/\//i.test(value) || !URL.canParse(value)) return value;
  // Many webhook URLs are themselves the credential.
  return `${new URL(value).origin}/…`;
}

function line([name, value]: [string, unknown]): string {
  const json = JSON.stringify(value);
  const rest = json.length > LONGEST_SHOWN ? "… (cut; the reply's data has the rest)" : '';
  return `  ${name}: ${json.slice(0, LONGEST_SHOWN).toWellFormed()}${rest}`;
}

export const getTenantSettings = defineTool({
  name: 'get_tenant_settings',
  title: 'Show tenant settings',
  description: "Show the settings that a tenant has changed from the deployment's, without secrets.",
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({
    tenant: field.tenantName().optional().describe("The caller's own, unless the operator names another."),
  }),

  async run(call, args) {
    const { name, settings } = await tenantFor(call, args.tenant);
    return { tenant: name, settings: JSON.parse(JSON.stringify(settings, hideSecret)) as Record<string, unknown> };
  },

  render({ tenant, settings }) {
    const shown = Object.entries(settings).map(line);
    return shown.length > 0
      ? lines(`Settings of '${tenant}':`, shown)
      : `Every setting of '${tenant}' has its default.`;
  },
});
