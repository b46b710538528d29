import {
  asksForList,
  type Fact,
  fromBestPassage,
  hasExpired,
  type Instant,
  isCurrent,
  type Query,
  type Scored,
  sameSlot,
} from '@vayl/memory';
import type { ChatModel } from '@vayl/models';
import { type Call, countTokens } from '../pipeline/call.ts';
import { equation, inline } from '../replies/lines.ts';

export interface Answered {
  /** Null when it does not know. */
  answer: string | null;
  /** The facts that the answer rests on. */
  restsOn: Fact[];
}

/** The most characters of a value. */
const STATED = 500;
const LISTED_ITEM = 100;
const SENT_TO_MODEL = 4000;

/** The facts of the first line: the best one, or its whole list where that is what was asked for. */
export function leadingFacts(ordered: Scored[], now: Instant): Scored[] {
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
export function stated(query: Query, facts: Fact[], more = false): Answered {
  const [first] = facts;
  if (!first) return { answer: null, restsOn: [] };
  if (facts.length === 1 && !more)
    return { answer: equation(fromBestPassage(query, first, STATED), STATED), restsOn: facts };
  const items = facts.toSorted((a, b) => a.id - b.id).map(({ value }) => inline(value, LISTED_ITEM));
  const value = items.join('; ') + (more ? '; and more (raise max_results)' : '');
  return { answer: equation({ ...first, value }, Infinity), restsOn: facts };
}

/** One model call. Asked about an instant, the model is put at that instant, when none of the facts had ended. */
export async function modelAnswer(
  call: Call,
  chat: ChatModel,
  query: Query,
  facts: Fact[],
  asOf?: Instant,
): Promise<Answered> {
  const dated = (fact: Fact): Fact => {
    if (asOf !== undefined) return { ...fact, validTo: null, retiredAt: null };
    return hasExpired(fact, call.now) ? { ...fact, validTo: fact.validTo ?? fact.expiresAt } : fact;
  };
  const given = facts.map((fact) => dated(fromBestPassage(query, fact, SENT_TO_MODEL)));
  const { text, restsOn, usage } = await chat.answerer(query.text, given, asOf ?? call.now);
  countTokens(call, usage);
  return { answer: text, restsOn: facts.filter(({ id }) => restsOn.includes(id)) };
}
