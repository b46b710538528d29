import { canonicalBytes } from '@vayl/ledger';
import {
  DAY,
  type Fact,
  type Instant,
  impliedEntities,
  linkKey,
  type Metadata,
  ownerMarkers,
  type SlotIndex,
  searchText,
  terms,
  toKey,
} from '@vayl/memory';
import type { Keyring } from '../keys/keyring.ts';

const LARGEST_SMALLINT = 32_767;

export const subjectHash = (keys: Keyring, subject: string): string => keys.hash('subject', subject);
export const scopeHash = (keys: Keyring, scope: string): string => keys.hash('scope', scope);
/** For values and entities alike. Coarser than the sameness of values, so what it finds is checked once decrypted. */
export const linkHash = (keys: Keyring, name: string): string => keys.hash('link', linkKey(name));

export const termToken = (keys: Keyring, term: string): string => keys.hash('term', term);
export const categoryToken = (keys: Keyring, category: string): string => keys.hash('category', toKey(category));

export const dayToken = (keys: Keyring, at: Instant): string => keys.hash('day', String(Math.floor(at / DAY)));

/** One token per top-level entry. A number or a boolean matches its spelling as text. */
export function metadataTokens(keys: Keyring, metadata: Metadata): string[] {
  return Object.entries(metadata).map(([name, value]) =>
    keys.hash('metadata', canonicalBytes([name, typeof value === 'object' ? value : String(value)]).toString()),
  );
}

export interface Indexed {
  /** How often each token occurs. */
  counts: Map<string, number>;
  /** The fact's length in terms. */
  length: number;
}

export const indexedTerms = (fact: Fact): string[] => terms(searchText(fact)).slice(0, LARGEST_SMALLINT);

/** What a fact is found by: its terms, metadata, categories and day. The record of a removal is found by nothing. */
export function indexFact(keys: Keyring, fact: Fact, slots: SlotIndex): Indexed {
  if (fact.removal) return { counts: new Map(), length: 0 };
  const words = indexedTerms(fact);
  const byTerm = new Map<string, number>();
  for (const word of words) byTerm.set(word, (byTerm.get(word) ?? 0) + 1);
  const counts = new Map([...byTerm].map(([term, count]) => [termToken(keys, term), count]));

  const categories = [slots.find(fact.subject, fact.entity)?.category, fact.metadata.category].flat();
  for (const category of categories) if (typeof category === 'string') counts.set(categoryToken(keys, category), 1);
  for (const token of metadataTokens(keys, fact.metadata)) counts.set(token, 1);
  if (fact.kind !== 'state') counts.set(dayToken(keys, fact.validFrom), 1);
  for (const marker of ownerMarkers(fact)) counts.set(termToken(keys, marker), 1);
  for (const entity of impliedEntities(fact)) counts.set(linkHash(keys, entity), 1);
  // An id is its own token, which leads from a fact to those that may replace it.
  for (const id of fact.mayReplace) counts.set(String(id), 1);
  return { counts, length: words.length };
}
