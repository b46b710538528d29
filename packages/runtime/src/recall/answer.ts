import { asksForList, type Fact, type Instant, isCurrent, type Scored, sameSlot } from '@vayl/memory';
import type { ChatModel } from '@vayl/models';
import { type Call, countTokens } from '../pipeline/call.ts';
import { equation, inline } from '../replies/lines.ts';

export interface Answered {
  /** Null when it does not know. */
  answer: string | null;
  /** The facts that the answer rests on. */
  restsOn: Fact[];
}

export type Found = Scored & { userId: string };

const LISTED_ITEM = 150;

/** The facts of the first line: the best one, or its whole list where that is what was asked for. */
export function leadingFacts(ordered: Found[], now: Instant): Found[] {
  const [best] = ordered;
  if (best?.standing !== 'answers') return [];
  if (!best.fact.list || best.fact.kind !== 'state') return [best];
  const items = ordered.filter(
    ({ fact, userId }) =>
      userId === best.userId && sameSlot(fact, best.fact) && isCurrent(fact, now) === isCurrent(best.fact, now),
  );
  return asksForList(best, items) ? items : [best];
}

/** States the facts of one slot, of which there may be more than are given. */
export function stated(facts: Fact[], more = false): Answered {
  const [first] = facts;
  if (!first) return { answer: null, restsOn: [] };
  if (facts.length === 1 && !more) return { answer: equation(first), restsOn: facts };
  const items = facts.toSorted((a, b) => a.id - b.id).map(({ value }) => inline(value, LISTED_ITEM));
  const value = items.join('; ') + (more ? '; and more (raise max_results)' : '');
  return { answer: equation({ ...first, value }, Infinity), restsOn: facts };
}

/** One model call. For a question about an instant, the model is put at that instant, when none of the facts had ended. */
export async function modelAnswer(
  call: Call,
  chat: ChatModel,
  question: string,
  facts: Fact[],
  asOf?: Instant,
): Promise<Answered> {
  const given =
    asOf === undefined
      ? facts.map((fact) => (isCurrent(fact, call.now) ? fact : { ...fact, validTo: fact.validTo ?? fact.expiresAt }))
      : facts.map((fact) => ({ ...fact, validTo: null, retiredAt: null }));
  const { text, restsOn, usage } = await chat.answerer(question, given, asOf ?? call.now);
  countTokens(call, usage);
  return { answer: text, restsOn: facts.filter(({ id }) => restsOn.includes(id)) };
}
