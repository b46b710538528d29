import type { Fact } from '../fact.ts';
import type { Name, Query } from './query.ts';
import type { Scored } from './rank.ts';
import { STAND_INS } from './words.ts';

const REFERS_BACK = /^(?:the )?(?:he|she|they|his|her|their|patient|customer|client)\b/i;
/** The "me" of "tell me" is not what the question is about. */
const ABOUT_THE_ASKER = /\b(?:i|my|mine|we|our|(?<!\b(?:tell|give|show|remind) )me)\b/i;

/** What a fact that refers back is indexed under. No text has this term. */
export const SOMEONE = '(someone)';

/** Whether a fact speaks of someone without naming them, and so may be about anyone. */
export function refersBack({ statement, value }: Fact): boolean {
  return REFERS_BACK.test(statement ?? value);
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

/** Whether the leading fact holds every word asked and no other slot comes close, so that meaning could change nothing. */
export function settledByWords(lead: Scored | undefined, scored: Scored[]): boolean {
  if (lead?.standing !== 'answers' || lead.fact.kind !== 'state') return false;
  const { coverage, entityAsked, attributeAsked } = lead.fit;
  const mayBeNews = ({ fact, fit }: Scored): boolean =>
    fact.messageId > lead.fact.messageId && (fact.kind === 'note' || !fit.entityAsked);
  const isRival = (other: Scored): boolean =>
    other.fact.subject !== lead.fact.subject && (other.standing === 'answers' || mayBeNews(other));
  return coverage === 1 && entityAsked && attributeAsked > 0 && !scored.some(isRival);
}
