import { DEFAULT_POLICY, type Policy } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { readSpace } from '../../pipeline/call.ts';
import { inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

const MEANING: Record<Policy['mode'], string> = {
  RECENCY: 'The newer statement wins, whatever its source.',
  AUTHORITY: 'A change from another source applies only if that source has a higher rank; otherwise it waits.',
  REVIEW: 'Every change from another source waits for approval.',
};

export function explainPolicy({ mode, authority }: Policy): string {
  const ranks = Object.entries(authority).sort(([, a], [, b]) => b - a);
  return lines(
    MEANING[mode],
    ranks.length > 0 && `Ranks: ${ranks.map(([source, rank]) => `${inline(source)} = ${rank}`).join(', ')}; others 0.`,
  );
}

export const getReconcilePolicy = defineTool({
  name: 'get_reconcile_policy',
  title: 'Get the reconciliation policy',
  description: 'Show who wins in this space when one source changes what another said.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  input: z.strictObject(field.space),
  run: async (call, args) => (await readSpace(call, args, (space) => space.state))?.policy() ?? DEFAULT_POLICY,
  render: (policy) => lines(`Policy: ${policy.mode}`, explainPolicy(policy)),
});
