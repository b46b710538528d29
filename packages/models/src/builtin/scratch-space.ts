import {
  type Change,
  DEFAULT_POLICY,
  Draft,
  type Fact,
  indexSlots,
  isCurrent,
  linkKey,
  type Proposal,
  reconcile,
  type SlotIndex,
  searchText,
  terms,
  toClaims,
  valueKey,
} from '@vayl/memory';
import type { Lookup, Reading } from '../reader.ts';
import { createBuiltinReader } from './reader.ts';
// Loaded here, or the first test would spend its time limit on the reader's lazy import.
import './read.ts';

/** Wednesday 4 November 2026, at noon. */
export const NOON = Date.UTC(2026, 10, 4, 12);

const reader = createBuiltinReader();

/** For tests: the built-in reader and the reconciler over facts in memory, with no embedder. */
export function scratchSpace(slots: SlotIndex = indexSlots([])) {
  let facts: Fact[] = [];
  let [now, ids] = [NOON, 0];
  const lookups: Lookup[] = [];
  const current = (): Fact[] => facts.filter((fact) => isCurrent(fact, now));

  const find: Reading['find'] = async (lookup) => {
    lookups.push(lookup);
    const wanted = new Set(terms(lookup.keywords ?? ''));
    const fits = (fact: Fact): boolean | undefined =>
      lookup.subjects?.includes(fact.subject) ||
      lookup.values?.some((value) => valueKey(value) === valueKey(fact.value)) ||
      lookup.entities?.some((entity) => linkKey(entity) === linkKey(fact.entity ?? '')) ||
      terms(searchText(fact)).some((term) => wanted.has(term));
    return current()
      .filter(fits)
      .map((fact) => ({ ...fact, similarity: null }));
  };

  const mentions: Reading['mentions'] = (sought) => find({ keywords: sought.join(' ') });

  const read = async (text: string, more: Partial<Reading> = {}): Promise<Proposal[]> => {
    const reading: Reading = {
      text,
      intent: 'remember',
      observedAt: now,
      speaker: null,
      slots,
      find,
      mentions,
      ...more,
    };
    return (await reader.read(reading)).proposals;
  };

  const say = async (text: string, more: Partial<Reading> = {}): Promise<Change[]> => {
    now += 1000;
    const observedAt = more.observedAt ?? now;
    const origin = { principal: 'test', source: null, metadata: {}, observedAt, expiresAt: null, now, readFrom: text };
    const claims = toClaims(await read(text, more), origin, slots);
    const draft = new Draft(facts, now);
    const rules = {
      slots,
      policy: DEFAULT_POLICY,
      trustedSources: new Set<string>(),
      proposeOnlySources: new Set<string>(),
    };
    const changes = reconcile(draft, { id: ++ids, origin, claims }, rules, () => ++ids);
    facts = draft.all();
    return changes;
  };

  /** The current facts as `subject = value`, oldest first. */
  const lines = (): string[] =>
    current().map(({ subject, scope, value }) => `${subject}${scope === 'global' ? '' : ` (${scope})`} = ${value}`);

  return { read, say, current, lines, lookups };
}
