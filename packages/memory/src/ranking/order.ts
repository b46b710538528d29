import { type Fact, type Instant, isCurrent, isWaiting, sameSlot } from '../fact.ts';
import { terms } from '../terms.ts';
import { isRemarkOn, newsOf } from './news/news.ts';
import { type Concept, type Query, strength } from './query.ts';
import type { Scored } from './rank.ts';
import { ASKS_PAST, GENERIC } from './words.ts';

/** The facts to show: the best answer first, and each fact after any that may have replaced it. */
export function inOrder<Item extends Scored>(query: Query, scored: Item[], now: Instant): Item[] {
  const current = scored.filter(({ fact }) => isCurrent(fact, now));
  const lead = leadOf(query, scored, current);
  const news = lead && current.includes(lead) ? newsOf(query, lead, current) : [];
  const ordered = new Set<Item>();
  const seen = new Set<number>();
  const place = (item: Item): void => {
    if (seen.has(item.fact.id)) return;
    seen.add(item.fact.id);
    const linked = isCurrent(item.fact, now)
      ? current.filter(({ fact }) => fact.mayReplace.includes(item.fact.id))
      : [];
    const values = linked.filter(({ fact }) => fact.kind === 'state').sort((a, b) => b.fact.id - a.fact.id);
    // Within one message a new value leads, then the likeliest news.
    const newer = [...values, ...(item === lead ? news : []), ...linked];
    for (const other of newer.sort((a, b) => b.fact.messageId - a.fact.messageId)) {
      if (other.fact.observedAt < item.fact.observedAt) continue;
      // The link is what makes a reply say that the two may disagree.
      const fact = { ...other.fact, mayReplace: [...new Set([...other.fact.mayReplace, item.fact.id])] };
      place({ ...other, fact, standing: item.standing, score: item.score });
    }
    ordered.add(item);
  };
  for (const item of lead ? [lead, ...scored] : scored) if (item.standing !== 'unrelated') place(item);
  return [...ordered];
}

function leadOf<Item extends Scored>(query: Query, scored: Item[], current: Item[]): Item | undefined {
  const best = scored.find(({ standing }) => standing === 'answers');
  if (!best || !current.includes(best) || ASKS_PAST.test(query.text)) return best;
  return current.find((other) => other.standing === 'answers' && isRemarkOn(query, best, other)) ?? best;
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
