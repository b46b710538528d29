import type { Fact, SlotIndex } from '@vayl/memory';
import { factsByIds } from '../facts/load.ts';
import { saveFacts } from '../facts/save.ts';
import type { LockedSpace } from '../spaces.ts';
import { PAGE } from './pages.ts';
import { quoting, textIn } from './quotes.ts';
import { type Scanned, scanFacts } from './scan.ts';
import type { ErasedSubject } from './user-data.ts';

const valuesOf = (fact: Fact): string[] => [fact.value, ...fact.earlier.map(({ value }) => value)];
const messagesOf = (fact: Fact): number[] => [fact.messageId, ...fact.earlier.map(({ messageId }) => messageId)];

export interface Found extends ErasedSubject {
  /** Facts of other subjects whose own value or entity holds an erased one. They are facts in their own right, and stay. */
  mentions: number[];
}

type Sought = Pick<ErasedSubject, 'isSubject' | 'until'>;

/** Gathers from a scan the subject's facts, and the history that they took over. */
function ownFacts({ isSubject }: Sought) {
  const named: number[] = [];
  const retiredBy = new Map<number, number[]>();
  return {
    visit({ id, retired, body }: Scanned): void {
      if (isSubject(body.subject, body.entity)) named.push(id);
      if (retired.length > 0) retiredBy.set(id, retired);
    },
    ids(): Set<number> {
      const ids = new Set(named);
      for (const id of ids) for (const older of retiredBy.get(id) ?? []) ids.add(older);
      return ids;
    },
  };
}

/** Gathers from a scan the other facts that quote a value of these: as their own value or entity, or elsewhere. */
function quotersOf(facts: Fact[]) {
  const quotes = quoting(facts.flatMap(valuesOf));
  const known = new Set(facts.map(({ id }) => id));
  const holders: number[] = [];
  const suspects: number[] = [];
  const visit = ({ id, body }: Scanned): void => {
    if (known.size === 0 || known.has(id)) return;
    if (quotes(body.value) || quotes(body.entity)) holders.push(id);
    if (quotes(textIn([body.statement, body.earlier, body.metadata, body.review?.note ?? '']))) suspects.push(id);
  };
  return { visit, quotes, holders, suspects };
}

/** Oldest first, and in parts, since a common word may be quoted by a whole space. */
async function loadInOrder(space: LockedSpace, ids: number[]): Promise<Fact[]> {
  const parts: Fact[][] = [];
  for (let at = 0; at < ids.length; at += PAGE) parts.push(await factsByIds(space, ids.slice(at, at + PAGE)));
  return parts.flat().sort((a, b) => a.id - b.id);
}

/**
 * A subject's facts, the history that they took over from other subjects, and notes from the same messages that quote
 * them. The whole space is read: the keyword index has no metadata, earlier wordings or parts of words, so it would
 * miss quotes. It is read once if `likely` turn out to be exactly the subject's facts, and otherwise twice.
 */
export async function findSubject(space: LockedSpace, sought: Sought, likely: Fact[]): Promise<Found> {
  const subject = ownFacts(sought);
  let quoters = quotersOf(likely);
  await scanFacts(space, sought.until, (fact) => {
    subject.visit(fact);
    quoters.visit(fact);
  });
  const ownIds = subject.ids();
  const own = await factsByIds(space, [...ownIds]);
  if (own.length !== likely.length || !likely.every(({ id }) => ownIds.has(id))) {
    quoters = quotersOf(own);
    await scanFacts(space, sought.until, quoters.visit);
  }
  const holders = await loadInOrder(space, quoters.holders);

  const ownMessages = new Set(own.flatMap(messagesOf));
  const repeats = (fact: Fact): boolean => fact.kind === 'note' && ownMessages.has(fact.messageId);
  const erased = [...own, ...holders.filter(repeats)];
  const ids = new Set(erased.map(({ id }) => id));
  return {
    ...sought,
    ids,
    quotes: quoters.quotes,
    messages: new Set(erased.flatMap(messagesOf)),
    suspects: await loadInOrder(
      space,
      quoters.suspects.filter((id) => !ids.has(id)),
    ),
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
