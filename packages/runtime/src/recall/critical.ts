import { factsInCategories, type OpenSpace } from '@vayl/db';
import { type Fact, slotSubjects, toKey } from '@vayl/memory';
import type { Call } from '../pipeline/call.ts';
import { Refusal } from '../refusal.ts';
import { slotsOf } from '../slots.ts';

/** The current facts that reach every recall, for each space. Past the budget it fails rather than drop one. */
export async function criticalFacts(call: Call, spaces: OpenSpace[], added: string[] = []): Promise<Fact[][]> {
  const { criticalCategories, criticalBudget } = call.services.memory;
  const categories = [...criticalCategories, ...added].map(toKey).filter(Boolean);
  if (categories.length === 0) return [];
  // A slot may have been declared after its facts were written.
  const subjects = slotsOf(call.services, call.tenant)
    .all.filter(({ category }) => category && categories.includes(category))
    .flatMap((slot) => slotSubjects(slot));
  const found = await Promise.all(
    spaces.map((space) => factsInCategories(space, { categories, subjects }, criticalBudget + 1)),
  );
  if (found.flat().length > criticalBudget) {
    throw new Refusal(
      'failed',
      `More than ${criticalBudget} facts are in critical categories, and a recall never drops one. Name fewer critical_categories, retire some of those facts, or raise VAYL_CRITICAL_BUDGET.`,
    );
  }
  return found.map((facts) => facts.sort((a, b) => a.id - b.id));
}
