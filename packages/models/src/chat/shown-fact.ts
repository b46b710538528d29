import { type Fact, GLOBAL_SCOPE } from '@vayl/memory';

/** A fact as a model sees it. Fields that would say nothing are left out of the JSON. */
export function shownFact(fact: Fact, maxCharacters = Infinity) {
  return {
    id: fact.id,
    subject: fact.subject,
    value: fact.value.slice(0, maxCharacters),
    entity: fact.entity ?? undefined,
    scope: fact.scope === GLOBAL_SCOPE ? undefined : fact.scope,
    kind: fact.kind === 'state' ? undefined : fact.kind,
    list: (fact.list && fact.kind === 'state') || undefined,
    statement: fact.statement?.slice(0, maxCharacters),
  };
}
