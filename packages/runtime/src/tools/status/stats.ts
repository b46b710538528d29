import { type Count, usageTotals } from '@vayl/db';
import { z } from 'zod';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

function summarise(counts: Count[]) {
  const named = (name: string): Record<string, number> =>
    Object.fromEntries(counts.filter((count) => count.name === name).map(({ label, value }) => [label, value]));
  const [errors, latency, tokens] = [named('errors'), named('latency_ms'), named('tokens')];
  const tools = Object.entries(named('calls')).map(([tool, calls]) => ({
    tool,
    calls,
    errors: errors[tool] ?? 0,
    avg_ms: Number(((latency[tool] ?? 0) / calls).toFixed(1)),
  }));
  return {
    calls: tools.reduce((sum, { calls }) => sum + calls, 0),
    errors: tools.reduce((sum, { errors }) => sum + errors, 0),
    tools,
    actions: named('action'),
    tokens: { input: tokens.input ?? 0, output: tokens.output ?? 0 },
  };
}

function section(heading: string, { calls, errors, tools, actions, tokens }: ReturnType<typeof summarise>): string {
  const taken = Object.entries(actions).map(([action, count]) => `${action} ${count}`);
  return lines(
    `${heading}: ${calls} call(s), ${errors} error(s)`,
    tools.map(({ tool, calls, errors, avg_ms }) => `  ${tool}: ${calls} call(s), ${errors} error(s), avg ${avg_ms} ms`),
    `  Actions: ${taken.join(', ') || 'none yet'}`,
    `  Model tokens: ${tokens.input} in, ${tokens.output} out`,
  );
}

export const stats = defineTool({
  name: 'stats',
  title: 'Usage statistics',
  description:
    "All-time calls, errors and average latency by tool, reconciliation actions and model tokens, for the caller's tenant. The operator also gets them for the whole deployment. A scoped caller gets no counts.",
  set: 'memory',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({}),

  async run({ caller, tenant, usage, services: { db } }) {
    if (caller.scopes !== null) return { tenant: tenant.name, scoped: true as const, deployment: null };
    await usage.flush();
    return {
      tenant: tenant.name,
      scoped: false as const,
      ...summarise(await usageTotals(db, tenant.id)),
      deployment: caller.operator ? summarise(await usageTotals(db)) : null,
    };
  },

  render: (data) =>
    data.scoped
      ? `The counts cover all of tenant '${data.tenant}', so a scoped caller gets none. query_analytics counts the users in your scopes.`
      : lines(
          section(`Tenant '${data.tenant}'`, data),
          data.deployment && section('Whole deployment', data.deployment),
        ),
});
