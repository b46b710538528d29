import type { Fact, Instant, SlotIndex } from '@vayl/memory';
import { saveFacts } from '../facts/save.ts';
import type { LockedSpace } from '../spaces.ts';
import { quoting, textIn } from './quotes.ts';
import type { ErasedSubject } from './user-data.ts';

const valuesOf = (fact: Fact): string[] => [fact.value, ...fact.earlier.map(({ value }) => value)];
const messagesOf = (fact: Fact): number[] => [fact.messageId, ...fact.earlier.map(({ messageId }) => messageId)];

export interface Found extends ErasedSubject {
  /** Facts of other subjects whose own value or entity holds an erased one. They are facts in their own right, and stay. */
  mentions: number[];
}

/**
 * A subject's facts, the history that they took over from other subjects, and notes from the same messages that quote
 * them. `scan` reads the whole space: text is encrypted, so no index can say where a value is quoted.
 */
export async function findSubject(
  scan: () => AsyncIterable<Fact[]>,
  isSubject: ErasedSubject['isSubject'],
  until: Instant,
): Promise<Found> {
  const ids = new Set<number>();
  const retiredBy = new Map<number, number[]>();
  for await (const page of scan()) {
    for (const fact of page.filter(({ learnedAt }) => learnedAt <= until)) {
      if (isSubject(fact.subject, fact.entity)) ids.add(fact.id);
      if (fact.flag === null && fact.replaces.length > 0) retiredBy.set(fact.id, fact.replaces);
    }
  }
  for (const id of ids) for (const older of retiredBy.get(id) ?? []) ids.add(older);

  const select = async (wanted: (fact: Fact) => boolean): Promise<Fact[]> => {
    const found: Fact[] = [];
    if (ids.size > 0) for await (const page of scan()) found.push(...page.filter(wanted));
    return found;
  };
  const own = await select(({ id }) => ids.has(id));
  const values = own.flatMap(valuesOf);
  const quotes = quoting(values);
  const messages = new Set(own.flatMap(messagesOf));
  const others = await select(
    (fact) => !ids.has(fact.id) && fact.learnedAt <= until && (quotes(fact.value) || quotes(fact.entity)),
  );
  const repeats = (fact: Fact): boolean => fact.kind === 'note' && messages.has(fact.messageId);
  return {
    ids: [...own, ...others.filter(repeats)].map(({ id }) => id),
    mentions: others.filter((fact) => !repeats(fact)).map(({ id }) => id),
    ...{ values, quotes, isSubject, until },
  };
}

/** Takes erased values out of the sentences, earlier wordings, reviewers' notes and metadata of the facts that stay. */
export async function scrubOtherFacts(
  space: LockedSpace,
  pages: AsyncIterable<Fact[]>,
  { ids, quotes, until }: ErasedSubject,
  slots: SlotIndex,
): Promise<void> {
  const state = await space.state;
  if (!state || ids.length === 0) return;
  const erased = new Set(ids);
  const messages = new Set<number>();
  const suspects: Fact[] = [];
  for await (const page of pages) {
    for (const fact of page) {
      if (erased.has(fact.id)) for (const message of messagesOf(fact)) messages.add(message);
      else if (
        fact.learnedAt <= until &&
        quotes(textIn([fact.statement, fact.earlier, fact.metadata, fact.review?.note ?? '']))
      )
        suspects.push(fact);
    }
  }

  const siblings = new Set<number>();
  const updated = suspects.flatMap((before) => {
    // Metadata comes with a message and passes to corrections. Elsewhere the same word is a coincidence.
    const sibling = messagesOf(before).some((id) => messages.has(id)) || before.replaces.some((id) => siblings.has(id));
    if (sibling) siblings.add(before.id);
    else if (quotes(before.value)) return [];
    const after: Fact = {
      ...before,
      ...(before.review && quotes(before.review.note) && { review: { ...before.review, note: null } }),
      statement: quotes(before.statement) ? null : before.statement,
      earlier: before.earlier.filter(({ value, statement }) => !quotes(value) && !quotes(statement)),
      metadata: Object.fromEntries(Object.entries(before.metadata).filter((pair) => !sibling || !quotes(textIn(pair)))),
    };
    return { before, after };
  });
  if (updated.length > 0) saveFacts(space, state, { created: [], updated }, { slots });
}
