import { findTenant } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { type Rates, tenantRates } from '../../limits/rates.ts';
import { denied, invalid } from '../../refusal.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

const RATES = ['key', 'tenant', 'ask', 'model', 'action'] as const satisfies (keyof Rates)[];

const rate = (what: string) => z.int().min(0).max(10_000_000).optional().describe(`${what} a minute; 0 is no limit.`);

export const setTenantLimits = defineTool({
  name: 'set_tenant_limits',
  title: "Set a tenant's rate limits",
  description:
    "Give one tenant its own rate limits in place of the deployment's. Rates that are left out stay as they are, so with none it shows them. Only the operator may.",
  set: 'admin',
  capability: 'admin',
  effect: 'write',
  input: z.strictObject({
    tenant: field.tenantName().describe('The name of the tenant.'),
    key_rate_per_min: rate('Calls by each key'),
    tenant_rate_per_min: rate('Calls by the whole tenant'),
    ask_rate_per_min: rate('ask_vayl calls by each key'),
    model_rate_per_min: rate('Chat model calls by each key'),
    action_rate_per_min: rate('Workspace writes by each key'),
    reset: z.boolean().default(false).describe("First go back to the deployment's rates."),
  }),

  async run(call, args) {
    if (!call.caller.operator) throw denied("only the operator may set a tenant's limits.");
    const tenant = await findTenant(call.services.db, args.tenant);
    if (!tenant) throw invalid('No tenant has that name. create_principal makes one.');
    const own: Partial<Rates> = args.reset ? {} : { ...tenantRates.get(tenant) };
    for (const name of RATES) {
      const given = args[`${name}_rate_per_min`];
      if (given !== undefined) own[name] = given;
    }
    call.note(own);
    await call.write((tx) => tenantRates.set(tx, own), tenant);
    return { tenant: tenant.name, per_minute: { ...call.services.limits.rates, ...own }, own: Object.keys(own) };
  },

  render: ({ tenant, per_minute, own }) =>
    lines(
      `Rate limits of tenant '${tenant}':`,
      RATES.map(
        (name) => `  ${name}_rate_per_min: ${per_minute[name] || 'no limit'}${own.includes(name) ? '' : ' (default)'}`,
      ),
    ),
});
