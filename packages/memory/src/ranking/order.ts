import { type Fact, type Instant, isCurrent, isWaiting, sameSlot } from '../fact.ts';
import { terms } from '../terms.ts';
import { updates } from './news.ts';
import { type Concept, strength } from './query.ts';
import type { Scored } from './rank.ts';
import { GENERIC } from './words.ts';

/** The facts to show: the best answer first, and each fact after any that may have replaced it. */
export function inOrder<Item extends Scored>(scored: Item[], now: Instant): Item[] {
  const lead = scored.find(({ standing }) => standing === 'answers');
  const current = scored.filter(({ fact }) => isCurrent(fact, now));
  const ordered = new Set<Item>();
  const seen = new Set<number>();
  const place = (item: Item): void => {
    if (seen.has(item.fact.id)) return;
    seen.add(item.fact.id);
    const newer = isCurrent(item.fact, now)
      ? current.filter(
          (other) => other.fact.mayReplace.includes(item.fact.id) || (item === lead && updates(other, item)),
        )
      : [];
    for (const other of newer.sort((a, b) => b.fact.id - a.fact.id)) {
      if (other.fact.observedAt >= item.fact.observedAt)
        place({ ...other, standing: item.standing, score: item.score });
    }
    ordered.add(item);
  };
  for (const item of lead ? [lead, ...scored] : scored) if (item.standing !== 'unrelated') place(item);
  return [...ordered];
}

/** Whether the question asks for a list as a whole, and not for the item that fits it best. */
export function asksForList(best: Scored, items: Scored[]): boolean {
  if (items.some(({ fact }) => items.some((other) => other.fact.mayReplace.includes(fact.id)))) return false;
  const { attribute, attributeAsked, met } = best.fit;
  if (attributeAsked === 0 && attribute.every((term) => GENERIC.has(term))) return false;
  const inValue = new Set(terms(best.fact.value));
  const picksOut = (concept: Concept): boolean =>
    !items.every(({ fit }) => fit.met.includes(concept)) &&
    (attributeAsked === 0 || inValue.has(concept.term) || !asks(concept));
  const asks = (concept: Concept): boolean => concept.role === 'generic' || strength(concept, new Set(attribute)) > 0;
  return !met.some(picksOut);
}

/** The flagged changes that would retire one of these facts or join its slot. */
export function pendingOn(shown: Fact[], flagged: Fact[], now: Instant): Fact[] {
  const touches = (change: Fact, fact: Fact): boolean =>
    change.replaces.includes(fact.id) || (change.kind === 'state' && sameSlot(change, fact));
  return flagged.filter((change) => isWaiting(change, now) && shown.some((fact) => touches(change, fact)));
}
