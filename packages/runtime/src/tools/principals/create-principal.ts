import { addApiKey, createPrincipal as create, findOrCreateTenant, newApiKey } from '@vayl/db';
import { z } from 'zod';
import { makesOperator } from '../../access/authenticate.ts';
import { GRANTS, ROLES } from '../../access/roles.ts';
import * as field from '../../arguments/fields.ts';
import { commaSeparated } from '../../arguments/tolerate.ts';
import { requireSeat } from '../../license/seats.ts';
import { denied, invalid } from '../../refusal.ts';
import { inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { keyShownOnce, refusePastExpiry } from './new-key.ts';
import { principalView } from './principal-view.ts';

export const createPrincipal = defineTool({
  name: 'create_principal',
  title: 'Create a principal (issue an API key)',
  description:
    'Create a person or an agent and issue its API key, which is shown once. Roles: admin (everything), member (read, write, delete, approve), agent (read, write), viewer (read), auditor (verify only).',
  set: 'memory',
  capability: 'admin',
  effect: 'write',
  input: z.strictObject({
    name: field.text(field.LIMITS.name).describe('Who or what it is.'),
    role: z.enum(ROLES).default('member'),
    kind: z.string().max(32).default('agent').describe('A label, such as agent, human or service.'),
    scopes: z
      .string()
      .max(field.LIMITS.value)
      .default('')
      .describe('The user_ids that it may touch, comma-separated. Empty means all.'),
    tenant: field
      .tenantName()
      .optional()
      .describe("The caller's own, unless the operator names another. A new name creates it."),
    grants: z
      .string()
      .max(200)
      .default('')
      .describe(`Comma-separated, for the workspace tools: ${GRANTS.join(', ')}.`),
    expires_at: field.instant().optional().describe('When the key stops working (ISO 8601).'),
    monthly_budget: z.int().min(1).optional().describe('The most calls that it may make in a calendar month.'),
  }),

  async run(call, { name, role, kind, expires_at: expiresAt, monthly_budget: monthlyBudget = null, ...args }) {
    const { caller } = call;
    const scopes = commaSeparated(args.scopes);
    const grants = commaSeparated(args.grants);
    if (args.scopes !== '' && scopes.length === 0)
      throw invalid('scopes names no user. List user_ids, as in "alice,bob", or leave it out to allow all.');
    if (role === 'admin' && scopes.length > 0)
      throw invalid('An admin cannot be given scopes. Use the member role, or leave scopes out.');
    if (!grants.every((grant) => GRANTS.some((known) => known === grant)))
      throw invalid(`grants may hold only ${GRANTS.join(' and ')}.`);
    refusePastExpiry(call, expiresAt);

    const elsewhere = args.tenant !== undefined && args.tenant !== call.tenant.name;
    if (elsewhere && !caller.operator) throw denied('only the operator may create principals in another tenant.');
    if (makesOperator(role, args.tenant ?? call.tenant.name) && !caller.operator) {
      throw denied("an admin key of the tenant 'default' is the operator's, and only the operator may issue one.");
    }

    // Also asked ahead, so that a refusal leaves no new tenant behind.
    if (elsewhere) await call.read((tx) => requireSeat(call, tx));
    const tenant = elsewhere && args.tenant ? await findOrCreateTenant(call.services.db, args.tenant) : call.tenant;
    const key = newApiKey();
    const profile = { name, role, kind, scopes: scopes.length > 0 ? scopes : null, grants, monthlyBudget };
    return call.write(async (tx) => {
      await requireSeat(call, tx);
      const principal = await create(tx, profile, expiresAt ?? null);
      await addApiKey(tx, principal.id, key);
      call.note({ created: principal.id, role });
      return { ...principalView(tenant, principal), key };
    }, tenant);
  },

  render: ({ id, name, role, kind, tenant, scopes, key }) =>
    lines(
      `Created principal ${id} '${inline(name)}' (role: ${role}, kind: ${inline(kind)}, tenant: ${tenant}).`,
      keyShownOnce(key),
      scopes && `Scoped to: ${inline(scopes.join(', '))}`,
    ),
});
