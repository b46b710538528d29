import type { Fact } from '../fact.ts';
import type { Name, Query } from './query.ts';
import type { Scored } from './rank.ts';
import { STAND_INS } from './words.ts';

const REFERS_BACK = /^(?:the )?(?:he|she|they|his|her|their|patient|customer|client)\b/i;
/** The "me" of "tell me" is not what the question is about. */
const ABOUT_THE_ASKER = /\b(?:i|my|mine|we|our|(?<!\b(?:tell|give|show|remind) )me)\b/i;

/** Terms that no text has, under which facts of doubtful ownership are indexed. */
const SOMEONE = '(someone)';
export const UNOWNED = '(unowned)';

/** Whether a fact speaks of someone without naming them, and so may be about anyone. */
export function refersBack({ statement, value }: Fact): boolean {
  return REFERS_BACK.test(statement ?? value);
}

/** Whether an entity goes by a name or a number, and not by a description. */
export function isProper(entity: string | null): boolean {
  return /^\p{Lu}|\d/u.test(entity ?? '');
}

/** Whether a fact could be news of anyone's: "The budget was cut", "MySQL is gone". */
function isUnowned({ kind, entity }: Fact): boolean {
  return kind === 'note' || (kind === 'state' && !isProper(entity));
}

export function ownerMarkers(fact: Fact): string[] {
  return [...(refersBack(fact) ? [SOMEONE] : []), ...(isUnowned(fact) ? [UNOWNED] : [])];
}

/** Whether a question is about this name's bearer and nobody else: "Where does Bob work?", but not "Does Bob know my boss?". */
export function isAboutAlone(query: Query, name: Name): boolean {
  return name.owner && name.marked && !ABOUT_THE_ASKER.test(query.text);
}

/** The names of a question, less those of the user, who goes by the terms in `self`. */
export function othersNamed({ names }: Query, self: ReadonlySet<string>): Name[] {
  return names.filter((name) => !name.terms.some((term) => self.has(term) || STAND_INS.has(term)));
}

/** If a question is about one named owner, the floor lets a fact through only if it is indexed under one of these terms. */
export function termsOfOwner(query: Query, self: ReadonlySet<string>): string[] | null {
  const names = othersNamed(query, self);
  const owner = names.find((name) => name.owner);
  if (!owner || !isAboutAlone(query, owner)) return null;
  const named = query.concepts.filter(({ term }) => names.some((name) => name.terms.includes(term)));
  return [...named.flatMap(({ term, related }) => [term, ...related]), SOMEONE];
}

/**
 * Whether the leading fact holds every word asked, no other slot answers too and nothing later is in doubt, so that a
 * search could change nothing. `loaded` must include the space's newest `UNOWNED` fact.
 */
export function settledByWords(lead: Scored | undefined, scored: Scored[], loaded: Fact[]): boolean {
  if (lead?.standing !== 'answers' || lead.fact.kind !== 'state') return false;
  const { coverage, entityAsked, attributeAsked } = lead.fit;
  if (coverage < 1 || !entityAsked || attributeAsked === 0) return false;
  const isRival = ({ fact, standing }: Scored): boolean => standing === 'answers' && fact.subject !== lead.fact.subject;
  return !scored.some(isRival) && !loaded.some((fact) => fact.messageId > lead.fact.messageId && isUnowned(fact));
}
