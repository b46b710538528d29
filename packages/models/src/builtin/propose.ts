import { type Fact, type Proposal, removalOf, type SlotIndex } from '@vayl/memory';
import { type Assertion, type Done, MEDICATION } from './assertion.ts';

import { endedFacts } from './matching/ended.ts';
import { keysOf, shared, valueKeys } from './matching/keys.ts';
import { asNote } from './matching/notes.ts';
import { placeState } from './matching/state.ts';
import { completedTasks } from './matching/tasks.ts';

export interface Proposed {
  assertion: Assertion;
  proposals: Proposal[];
}

/** What one assertion comes to, given the current facts that it may concern. */
export function propose(assertion: Assertion, facts: Fact[], slots: SlotIndex, now: number): Proposal[] {
  const { confidence, stance, from, until, statement } = assertion;
  const aside = 'aside' in assertion && assertion.aside;
  if (stance === 'hypothetical' || stance === 'sarcasm') return aside ? [] : [{ ...asNote(assertion, []), stance }];
  if (assertion.act === 'state') {
    const placed = placeState(assertion, facts, slots, now);
    if (placed.kind === 'note') return [{ ...placed, confidence, stance }];
    // "The offsite will be in Lisbon" has nothing to wait for when it changes nothing.
    const waits = stance !== 'planned' || assertion.change || placed.targets?.length || placed.mayReplace?.length;
    return [{ ...placed, confidence, stance: waits ? stance : undefined, statement, from, until }];
  }
  const ended =
    assertion.act === 'end' ? endedFacts(assertion, facts) : assertion.act === 'done' ? finished(assertion, facts) : [];
  const removals = ended.map((fact) => ({ ...removalOf(fact), confidence, stance, from }));
  if (removals.length > 0) return isNews(assertion, ended) ? [...removals, asNote(assertion, [])] : removals;
  if (assertion.act === 'end' && assertion.past) return propose(assertion.past, facts, slots, now);
  return aside ? [] : [{ ...asNote(assertion, stance ? [] : facts), confidence }];
}

/** The tasks that a deed completes, or else the course or the pursuit that it finishes: "finished Dune". */
function finished(done: Assertion<Done>, facts: Fact[]): Fact[] {
  const tasks = completedTasks(done, facts);
  if (tasks.length > 0 || done.verb) return tasks;
  const ongoing = facts.filter(
    (fact) =>
      fact.subject.endsWith(MEDICATION) ||
      /(?:\b(?:am|is|are)|['’](?:m|re)) (?:\w+ )?\w+ing\b/.test(fact.statement ?? ''),
  );
  return endedFacts({ ...done, act: 'end', valueOnly: true }, ongoing);
}

function isNews(assertion: Assertion, ended: Fact[]): boolean {
  if (assertion.act !== 'end' || assertion.news !== 'subject')
    return assertion.act === 'end' && assertion.news === 'always';
  return ended.every((fact) => shared(keysOf(assertion.said), valueKeys(fact)) === 0);
}

/** Drops what one message would do twice, given each assertion with its proposals. */
export function withoutRepeats(read: Proposed[]): Proposal[] {
  const all = read.flatMap(({ proposals }) => proposals);
  const replaced = new Set(all.flatMap(({ op, targets = [] }) => (op === 'remove' ? [] : targets)));
  // A clause that has retired a fact is not kept as a note too.
  const spent = new Set(
    read
      .filter(({ proposals }) => proposals.some(({ op }) => op === 'remove'))
      .map(({ assertion }) => assertion.statement),
  );
  const seen = new Map<string, Proposal>();
  return read.flatMap(({ assertion, proposals }) =>
    proposals.filter((proposal) => {
      const { op, kind, subject, value, targets = [], entity, scope } = proposal;
      const key = JSON.stringify([op, subject, value, entity, scope]);
      if (
        op === 'remove'
          ? targets.some((id) => replaced.has(id))
          : kind === 'note' && spent.has(assertion.statement) && !('news' in assertion && proposals.length > 1)
      )
        return false;
      const first = seen.get(key);
      // Each clause of a sentence that is kept whole may have found a fact to doubt.
      if (first && !first.mayReplace?.length) first.mayReplace = proposal.mayReplace;
      return !first && seen.set(key, proposal);
    }),
  );
}
