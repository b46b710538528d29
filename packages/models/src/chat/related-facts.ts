import { distinctFacts, parseQuery, searchText, selfTerms, terms, termsOfOwner } from '@vayl/memory';
import type { Reading, RelatedFact } from '../reader.ts';

const MAX_FACTS_SHOWN = 40;
/** A message of up to this many terms is taken to be about one thing. */
const ONE_STATEMENT = 8;
/** What precedes the value, if the message ends with it and it is one word or a name. */
const BEFORE_VALUE = /^[^.,;:!?\n]+?(?= (?:is|are) (?:now )?(?:\S+|(?:[\p{Lu}\d][\p{L}\d-]* )+[\p{Lu}\d]\S*)\s*$)/u;

/** The current facts that the model is shown beside a message. */
export async function relatedFacts(reading: Reading): Promise<RelatedFact[]> {
  const said = new Set(terms(reading.text));
  return (said.size <= ONE_STATEMENT && (await factsOfOwner(reading))) || searched(reading, said);
}

/**
 * "The owner of Billing is Ana" can only change what is known of Billing. That is null if the message has another form,
 * or if anything else mentions the name, since "my wife is Sarah" makes more facts Sarah's than bear her name.
 */
async function factsOfOwner({ text, speaker, mentions }: Reading): Promise<RelatedFact[] | null> {
  const sought = termsOfOwner(parseQuery(BEFORE_VALUE.exec(text)?.[0] ?? ''), selfTerms(speaker ?? '', []));
  if (!sought) return null;
  const facts = await mentions(sought);
  const isOwners = ({ entity }: RelatedFact): boolean => terms(entity ?? '').some((term) => sought.includes(term));
  return facts?.every(isOwners) ? facts : null;
}

async function searched({ text, find }: Reading, said: ReadonlySet<string>): Promise<RelatedFact[]> {
  const closeness = (fact: RelatedFact): number =>
    (fact.similarity ?? 0) + new Set(terms(searchText(fact)).filter((term) => said.has(term))).size / 4;
  const isNamed = ({ subject, kind }: RelatedFact): boolean =>
    kind === 'state' && terms(subject).length > 1 && terms(subject).every((term) => said.has(term));

  // When a short message names a slot in so many words, a search by meaning would add a model call and nothing else.
  const byWords = await find({ keywords: text });
  const byMeaning = said.size <= ONE_STATEMENT && byWords.some(isNamed) ? [] : await find({ meaning: text });
  return distinctFacts([...byWords, ...byMeaning])
    .map((fact) => ({ fact, closeness: closeness(fact) }))
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, MAX_FACTS_SHOWN)
    .map(({ fact }) => fact);
}
