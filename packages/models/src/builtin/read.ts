import { setImmediate } from 'node:timers/promises';
import type { Proposal } from '@vayl/memory';
import type { Reading, RelatedFact } from '../reader.ts';
import type { Assertion } from './assertion.ts';
import { byMeaning, isAdrift } from './by-meaning.ts';
import { inContext } from './context.ts';
import { forget } from './forget.ts';
import { lookupFor } from './lookup.ts';
import { comparable } from './matching/comparable.ts';
import { assertionsOf } from './message.ts';
import { type Proposed, propose, withoutRepeats } from './propose.ts';
import { createMemo } from './text/memo.ts';

/** A lookup gives a few dozen facts, so one serves only so many assertions. */
const PER_LOOKUP = 12;
/** A long text lets other requests in after this many milliseconds. */
const LONGEST_TURN = 5;

/** Parses a message, looks up the current facts that it may concern, and proposes what to change. */
export async function read(reading: Reading): Promise<Proposal[]> {
  const { observedAt, slots, most = Infinity } = reading;
  const assertions = inContext(await parse(reading), slots);
  if (reading.intent === 'forget') return forget(assertions, reading);

  const find: Reading['find'] = async (lookup) => comparable(await reading.find(lookup), assertions.length);
  // Many statements are compared with the same few facts.
  const withMemo = createMemo();
  const proposed: Proposed[] = [];
  let embedded: string | undefined;
  let near: RelatedFact[] = [];
  let countAt = most;
  for (let at = 0; at < assertions.length; at += PER_LOOKUP) {
    if (at > countAt) {
      if (withoutRepeats(proposed).length > most) break;
      countAt *= 2;
    }
    const batch = assertions.slice(at, at + PER_LOOKUP);
    const lookup = lookupFor(batch, slots);
    const facts = lookup ? await find(lookup) : [];
    for (const assertion of batch) {
      const proposals = withMemo(() => propose(assertion, facts, slots, observedAt));
      // An embedding costs more than all the rest, so one sentence of a message gets one.
      const sentence = assertion.sentence ?? assertion.statement;
      const retry = (embedded ?? sentence) === sentence && isAdrift(assertion, proposals, facts);
      if (retry && embedded === undefined) [embedded, near] = [sentence, await find({ meaning: sentence })];
      const settled = retry ? withMemo(() => byMeaning(assertion, facts, near, reading)) : proposals;
      proposed.push({ assertion, proposals: settled });
    }
  }
  return withoutRepeats(proposed);
}

async function parse({ text, observedAt, speaker, slots }: Reading): Promise<Assertion[]> {
  const bySentence: Assertion[][] = [];
  let since = performance.now();
  for (const assertions of assertionsOf(text, { now: observedAt, speaker, slots })) {
    bySentence.push(assertions);
    if (performance.now() - since < LONGEST_TURN) continue;
    await setImmediate();
    since = performance.now();
  }
  return bySentence.flat();
}
