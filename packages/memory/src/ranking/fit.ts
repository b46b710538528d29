import { type Fact, NOTE_SUBJECT, searchText } from '../fact.ts';
import { terms } from '../terms.ts';
import { type Concept, type Query, strength } from './query.ts';
import { type Sort, sortOf } from './values.ts';
import { ASKS_NAME, ASKS_NUMBER, ASKS_WHEN, ASKS_WHETHER, GENERIC, STAND_INS } from './words.ts';

/** How the words of a fact meet those of a question. */
export interface Fit {
  /** All of the fact's terms. */
  held: ReadonlySet<string>;
  /** The terms of its entity, unless that only stands for the user. */
  entity: string[];
  /** The terms of its subject, less the entity's. */
  attribute: string[];
  /** The concepts that it holds, generic ones aside. */
  met: Concept[];
  /** How much of the question it holds, from 0 to 1. */
  coverage: number;
  /** How much of its attribute the question holds, from 0 to 1. */
  attributeAsked: number;
  entityAsked: boolean;
  /** Whether its value is of the sort that "who", "when" or "how much" asks for. */
  sortAsked: boolean;
}

export function fitOf(query: Query, fact: Fact): Fit {
  const held = new Set(terms(searchText(fact)));
  const named = terms(fact.entity ?? '');
  const entity = named.every((term) => STAND_INS.has(term)) ? [] : named;
  const attribute = fact.subject === NOTE_SUBJECT ? [] : terms(fact.subject).filter((term) => !named.includes(term));
  const telling = tellingConcepts(query);
  const asked = (term: string): number => Math.max(0, ...telling.map((concept) => strength(concept, new Set([term]))));
  const specific = attribute.filter((term) => !GENERIC.has(term));
  return {
    held,
    entity,
    attribute,
    met: telling.filter((concept) => strength(concept, held) > 0),
    coverage: mean(telling.map((concept) => strength(concept, held))),
    attributeAsked: mean((specific.length > 0 ? specific : attribute).map(asked)),
    entityAsked: entity.length > 0 && entity.every((term) => query.concepts.some((concept) => concept.term === term)),
    sortAsked: isSortAsked(query.text, sortOf(fact.value)),
  };
}

function isSortAsked(question: string, sort: Sort | undefined): boolean {
  if (sort === 'time' || sort === 'day') return ASKS_WHEN.test(question);
  return sort !== undefined && (sort === 'name' ? ASKS_NAME : ASKS_NUMBER).test(question);
}

/** In "What do I take?" the generic word is all there is to go by. */
function tellingConcepts({ concepts, text }: Query): Concept[] {
  const whether = ASKS_WHETHER.test(text);
  const specific = concepts.some(
    ({ role, term }) => (role === 'content' || (whether && role === 'name')) && !STAND_INS.has(term),
  );
  return specific ? concepts.filter(({ role }) => role !== 'generic') : concepts;
}

function mean(values: number[]): number {
  return values.length === 0 ? 0 : values.reduce((sum, value) => sum + value) / values.length;
}
