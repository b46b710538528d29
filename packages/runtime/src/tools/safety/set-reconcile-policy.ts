import { lockSpace, savePolicy } from '@vayl/db';
import { POLICY_MODES, type Policy, sourceKey } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { explainPolicy } from './get-reconcile-policy.ts';

const MOST_SOURCES = 100;

const authority = z
  .record(field.text(field.LIMITS.name), z.number())
  .refine((ranks) => Object.keys(ranks).length <= MOST_SOURCES, `it has over ${MOST_SOURCES} sources`)
  .refine(
    (ranks) => new Set(Object.keys(ranks).map(sourceKey)).size === Object.keys(ranks).length,
    'it names a source twice, and case does not tell sources apart',
  );

export const setReconcilePolicy = defineTool({
  name: 'set_reconcile_policy',
  title: 'Set the reconciliation policy',
  description:
    'Choose who wins in this space when one source changes what another said. RECENCY: the newer. AUTHORITY: only a source of higher rank. REVIEW: the change waits for approval. A principal may always correct what it said under the same source.',
  set: 'memory',
  capability: 'admin',
  effect: 'write',
  input: z.strictObject({
    mode: z.enum(POLICY_MODES).describe('RECENCY, AUTHORITY or REVIEW.'),
    authority: authority.optional().describe('Rank by source, as in {"ehr": 10, "patient": 1}. Others rank 0.'),
    ...field.space,
  }),

  async run(call, { mode, authority = {}, ...args }) {
    const ranks = Object.entries(authority).map(([source, rank]) => [sourceKey(source), rank] as const);
    const policy: Policy = { mode, authority: Object.fromEntries(ranks) };
    call.note({ mode });
    await call.write((tx) => savePolicy(lockSpace(tx, spaceOf(call, args)), policy));
    return policy;
  },

  render: (policy) => lines(`Reconciliation policy for this space set to ${policy.mode}.`, explainPolicy(policy)),
});
