import type { Fact, SlotIndex } from '@vayl/memory';
import { factsByIds } from '../facts/load.ts';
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

type Scan = () => AsyncIterable<Fact[]>;
type Sought = Pick<ErasedSubject, 'isSubject' | 'until'>;

/** One reading of a space: which facts are the subject's, and which others quote a value of `assumed`. */
async function survey(scan: Scan, { isSubject, until }: Sought, assumed: Fact[]) {
  const quotes = quoting(assumed.flatMap(valuesOf));
  const known = new Set(assumed.map(({ id }) => id));
  const ids = new Set<number>();
  const retiredBy = new Map<number, number[]>();
  const holders: Fact[] = [];
  const suspects: Fact[] = [];
  for await (const page of scan()) {
    for (const fact of page.filter(({ learnedAt }) => learnedAt <= until)) {
      if (isSubject(fact.subject, fact.entity)) ids.add(fact.id);
      if (fact.flag === null && fact.replaces.length > 0) retiredBy.set(fact.id, fact.replaces);
      if (known.has(fact.id)) continue;
      if (quotes(fact.value) || quotes(fact.entity)) holders.push(fact);
      if (quotes(textIn([fact.statement, fact.earlier, fact.metadata, fact.review?.note ?? '']))) suspects.push(fact);
    }
  }
  for (const id of ids) for (const older of retiredBy.get(id) ?? []) ids.add(older);
  return { ids, quotes, holders, suspects };
}

/**
 * A subject's facts, the history that they took over from other subjects, and notes from the same messages that quote
 * them. The whole space is read: the keyword index has no metadata, earlier wordings or parts of words, so it would
 * miss quotes. It is read once if `likely` turn out to be exactly the subject's facts, and otherwise twice.
 */
export async function findSubject(space: LockedSpace, scan: Scan, sought: Sought, likely: Fact[]): Promise<Found> {
  const first = await survey(scan, sought, likely);
  const own = await factsByIds(space, [...first.ids]);
  const foreseen = own.length === likely.length && likely.every(({ id }) => first.ids.has(id));
  const { quotes, holders, suspects } = foreseen ? first : await survey(scan, sought, own);

  const ownMessages = new Set(own.flatMap(messagesOf));
  const repeats = (fact: Fact): boolean => fact.kind === 'note' && ownMessages.has(fact.messageId);
  const erased = [...own, ...holders.filter(repeats)];
  const ids = new Set(erased.map(({ id }) => id));
  return {
    ...sought,
    ids,
    quotes,
    messages: new Set(erased.flatMap(messagesOf)),
    suspects: suspects.filter(({ id }) => !ids.has(id)),
    mentions: holders.filter((fact) => !repeats(fact)).map(({ id }) => id),
  };
}

/** Takes erased values out of the sentences, earlier wordings, reviewers' notes and metadata of the facts that stay. */
export async function scrubOtherFacts(
  space: LockedSpace,
  { messages, suspects, quotes }: ErasedSubject,
  slots: SlotIndex,
): Promise<void> {
  const state = await space.state;
  if (!state) return;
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
