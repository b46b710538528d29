import { type Fact, type Proposal, valueKey } from '@vayl/memory';
import type { Reading } from '../reader.ts';
import type { Assertion } from './assertion.ts';
import { isAboutSame, isReplaceable, isSibling } from './matching/doubts.ts';
import { keysOf } from './matching/keys.ts';
import { isChange } from './matching/notes.ts';
import { propose } from './propose.ts';
import { fit } from './text/sorts.ts';

/** The cosine similarity from which a change that names no fact may be about one. */
const NEAR = 0.42;

/** Whether a message tells of a change, and the keywords found nothing that it could change. */
export function isAdrift(assertion: Assertion, [proposal]: Proposal[], facts: Fact[]): boolean {
  if (!proposal || proposal.stance || !isChange(assertion) || assertion.also || 'opposite' in assertion) return false;
  const known = facts.some((fact) => valueKey(fact.value) === valueKey(proposal.value));
  return !known && !proposal.targets?.length && !proposal.mayReplace?.length;
}

/** Tries again with the nearest facts. If the words still name none, the very nearest is only put in doubt. */
export async function byMeaning(
  assertion: Assertion,
  facts: Fact[],
  { find, slots, observedAt }: Reading,
): Promise<Proposal[]> {
  const near = await find({ meaning: assertion.statement });
  const all = [...facts, ...near.filter(({ id }) => !facts.some((fact) => fact.id === id))];
  const proposals = propose(assertion, all, slots, observedAt);
  if (!isAdrift(assertion, proposals, all)) return proposals;

  const state = assertion.act === 'state' ? assertion : undefined;
  const said = keysOf(assertion.statement);
  const subject = keysOf(state?.attribute && state.holds === 'one' ? `${state.entity ?? ''} ${state.attribute}` : '');
  const nearest = near.find((fact) => {
    const fits = !state || fact.kind === 'note' || fit(fact.value, state.value) > 0;
    const related = isReplaceable(fact) && isAboutSame(assertion, said, fact) && !isSibling(subject, fact);
    return (fact.similarity ?? 0) >= NEAR && fits && related;
  });
  return nearest ? proposals.map((proposal) => ({ ...proposal, mayReplace: [nearest.id] })) : proposals;
}
