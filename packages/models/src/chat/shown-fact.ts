import { GLOBAL_SCOPE } from '@vayl/memory';
import type { Citable } from '../answerer.ts';

/** A fact as a model sees it. Fields that would say nothing are left out of the JSON. */
export function shownFact(fact: Citable, maxCharacters = Infinity) {
  // Providers refuse JSON that holds half a surrogate pair.
  const cut = (text: string): string => text.slice(0, maxCharacters).toWellFormed();
  return {
    id: fact.id,
    subject: fact.subject,
    value: cut(fact.value),
    entity: fact.entity ?? undefined,
    scope: fact.scope === GLOBAL_SCOPE ? undefined : fact.scope,
    kind: fact.kind === 'state' ? undefined : fact.kind,
    list: (fact.list && fact.kind === 'state') || undefined,
    statement: fact.statement ? cut(fact.statement) : undefined,
  };
}
