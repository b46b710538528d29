import { type Belief, beliefPart, isBeliefPart, issueReceipt, type LockedSpace } from '@vayl/db';
import { digestOf, type Receipt } from '@vayl/ledger';
import { type Fact, iso, statusAt } from '@vayl/memory';
import type { Call } from '../pipeline/call.ts';
import { equation, fitting, inline, lines } from '../replies/lines.ts';

/** Signs these facts as they stand, with any other text, and ties the receipt to the call's audit entry. */
export async function signBeliefs(
  call: Call,
  space: LockedSpace,
  type: 'decision' | 'attestation',
  facts: Fact[],
  texts: Record<string, string | null> = {},
): Promise<{ id: number; beliefs: Belief[] }> {
  const { cipher } = await space.ensure();
  const beliefs = facts.map((fact): Belief => {
    const { id, subject, value, scope, confidence, source } = fact;
    const status = statusAt(fact, call.now);
    return { id, subject, value, scope, status, confidence, source, valid_from: iso(fact.validFrom) };
  });
  const ids = facts.map(({ id }) => id);
  const parts = { ...texts, ...Object.fromEntries(beliefs.map((belief) => [beliefPart(belief.id), belief])) };
  const claims = { type, principal: call.caller.id, user: space.ref.user, space: space.ref.id, facts: ids };
  const { payload } = await issueReceipt(space.tx, claims, { cipher, parts });
  call.note({ [type]: payload.id, facts: ids, digest: digestOf(payload) });
  return { id: payload.id, beliefs };
}

/** The beliefs that a receipt still discloses. */
export function beliefsIn({ disclosed = {} }: Receipt): Belief[] {
  return Object.entries(disclosed).flatMap(([name, { value }]) => (isBeliefPart(name) ? (value as Belief) : []));
}

function beliefLine(belief: Belief): string {
  const source = belief.source ? `, source ${inline(belief.source)}` : '';
  return `  • ${equation(belief)}  (#${belief.id}, ${belief.status}, confidence ${belief.confidence}${source})`;
}

export function beliefLines(beliefs: Belief[]): string {
  const shown = fitting(beliefs, beliefLine, 0.5);
  const cut = beliefs.length - shown.length;
  return lines(shown.map(beliefLine), cut > 0 && `  …and ${cut} more, which export_memory has.`);
}
