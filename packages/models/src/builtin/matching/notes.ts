import { type Fact, NOTE_SUBJECT, type Proposal } from '@vayl/memory';
import type { Assertion, Circumstances, Note, State } from '../assertion.ts';
import { isEvent } from '../grammar/clause.ts';
import { clauses } from '../grammar/clauses.ts';
import { withoutLeadIns, withoutMarkers } from '../grammar/markers.ts';
import { oncePerText } from '../text/memo.ts';
import { sentences } from '../text/sentences.ts';
import { fit, shapesOf } from '../text/sorts.ts';
import { type Token, textOf } from '../text/token.ts';
import { doubtedBy, isReplaceable } from './doubts.ts';
import { factKeys, keysOf, shared, within } from './keys.ts';
import { isOtherNumber, ownership } from './owner.ts';

/** The facts that something replaces for sure, and those that it might. */
export interface Rivals {
  sure: Fact[];
  unsure: Fact[];
}

export const NONE: Rivals = { sure: [], unsure: [] };

const DENIAL = /\b(?:not|never|no longer|no more|stopped|dropped|quit|cancell?ed|discontinued|dont|doesnt)\b|n['’]t\b/i;
const DENYING = keysOf('no not longer more anymore never don doesn isn aren dont doesnt stopped dropped quit');
/** A longer note says several things, and no one change outdates it. */
const LONGEST = 240;

/** Whether a fact is a note that says that something is not so. */
export function isDenial(fact: Fact): boolean {
  return fact.kind === 'note' && DENIAL.test(fact.value);
}

/** Whether a note says how things stand. One that tells what happened stays true. */
export function isStanding(note: Fact): boolean {
  return !isDenial(note) && isPresent(note.value);
}

const isPresent = oncePerText((text: string): boolean => {
  const parsed = clauses(tokensOf(text));
  return parsed.length > 0 && parsed.every((clause) => clause.tense !== 'past' && !isEvent(clause));
});

function tokensOf(text: string): Token[] {
  const found = text.length > LONGEST ? [] : sentences(text);
  return found.length === 1 ? (found[0]?.tokens ?? []) : [];
}

/** The notes that deny what is now asserted, and say no more. */
export function deniedBy(assertion: Assertion<State | Note>, facts: Fact[]): Fact[] {
  const said = keysOf(assertion.statement);
  const state = assertion.act === 'state' ? assertion : undefined;
  return facts.filter((fact) => {
    if (fact.kind !== 'note') return false;
    // "No known allergies" is untrue once there is one.
    if (/^no \w+(?: \w+){0,2}\.?$/i.test(fact.value))
      return !assertion.entity && within(keysOf(state?.attribute), factKeys(fact));
    const denied = isDenial(fact) ? factKeys(fact).difference(DENYING) : undefined;
    const named = [state?.value, assertion.entity].every((name) => !name || (denied && within(keysOf(name), denied)));
    return denied && named && within(denied, said);
  });
}

/** The facts whose sentence is this one with another day, number or name in it. */
export function variantsOf(assertion: Circumstances, facts: Fact[]): Rivals {
  const { statement } = assertion;
  const keys = keysOf(statement);
  const content = (text: string): Token[] =>
    withoutMarkers(withoutLeadIns(tokensOf(text), new Set()), new Set()).filter((token) => keysOf(token.word).size > 0);
  const found = facts.filter((fact) => {
    const text = fact.statement ?? fact.value;
    const theirs = keysOf(text);
    if (
      shared(keys, theirs) < 2 ||
      shared(keys, theirs) * 2 < theirs.size ||
      isOtherNumber(assertion, fact) ||
      (fact.kind === 'note' && !isStanding(fact))
    )
      return false;
    const only = (own: string, others: ReadonlySet<string>): string =>
      textOf(content(own).filter((token) => !within(keysOf(token.word), others)));
    const [before, after] = [only(text, keys), only(statement, theirs)];
    const counts = /^[$€£]?\d\S*$/.test(before) && /^[$€£]?\d\S*$/.test(after);
    // Another drug at another dose is two differences.
    const dosed = (words: string): boolean => shapesOf(words).includes('dose') && /^\p{L}/u.test(words);
    if (dosed(before) && dosed(after)) return false;
    return before !== '' && after !== '' && (counts || fit(before, after) === 2);
  });
  return found.length === 1 ? { sure: found, unsure: [] } : { sure: [], unsure: found };
}

/** Whether an assertion tells of a change. A parting or a qualified ending that fits no fact was about something else. */
export function isChange(assertion: Assertion): boolean {
  if (assertion.act !== 'end') return assertion.act !== 'done' && assertion.change === true;
  return !assertion.qualifier && (!assertion.valueOnly || assertion.attribute !== undefined);
}

/** Keeps words as they were said. If they tell of a change, they may outdate other facts. */
export function asNote(assertion: Assertion, facts: Fact[]): Proposal {
  const open = isChange(assertion) ? facts.filter(isReplaceable) : [];
  const own = open.filter((fact) => fact.kind === 'note' || ownership(assertion, fact) > 0);
  const affirms = assertion.act === 'note' && assertion.renewed && !DENIAL.test(assertion.statement);
  const sure = affirms ? [...variantsOf(assertion, own).sure, ...deniedBy(assertion, own)] : [];
  return {
    subject: NOTE_SUBJECT,
    kind: 'note',
    value: assertion.said,
    targets: sure.map(({ id }) => id),
    mayReplace: doubtedBy(assertion, sure.length > 0 ? [] : open).map(({ id }) => id),
  };
}
