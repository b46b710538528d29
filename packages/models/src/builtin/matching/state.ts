import {
  DAY,
  type Fact,
  GLOBAL_SCOPE,
  NOTE_SUBJECT,
  type Proposal,
  type SlotIndex,
  subjectKey,
  valueKey,
} from '@vayl/memory';
import { type Assertion, type State, USES } from '../assertion.ts';
import { fit, kindOf, shapesOf } from '../text/sorts.ts';
import { OTHER_NAMES } from '../words/kinds.ts';
import { feelingsAbout } from './feelings.ts';
import { keysOf, same, slotKeys, valueKeys, within } from './keys.ts';
import { deniedBy, type Rivals } from './notes.ts';
import { sameScope } from './owner.ts';
import { isRemark } from './remarks.ts';
import { rivalsOf } from './rivals.ts';

type Stated = Assertion<State>;

const YEAR = 366 * DAY;

/** The slot that a statement names by itself. A declared slot is found by its name or an alias. */
export function ownSlot(state: Stated, slots: SlotIndex): { subject: string; entity: string | null } {
  const { entity, fallback, value } = state;
  const when = shapesOf(value).some((shape) => shape === 'time' || shape === 'day') ? 'time' : undefined;
  const attribute = state.attribute ?? (fallback === 'owner' ? fallback : (kindOf(value) ?? when ?? fallback ?? ''));
  const plurals = [`${attribute}s`, attribute.replace(/y$/, 'ies')];
  const spellings = [
    attribute,
    ...plurals,
    attribute.replace(/^preferred /, ''),
    ...(OTHER_NAMES.get(attribute) ?? []),
  ];
  const declared = spellings.map((spelling) => slots.find(spelling, entity)).find(Boolean);
  if (attribute === '' && entity) return { subject: entity, entity: null };
  return { subject: declared?.name ?? (attribute || USES), entity };
}

/** Puts a statement in a slot, reusing the name of a current one, and says which facts it replaces. */
export function placeState(said: Stated, facts: Fact[], slots: SlotIndex, now: number): Proposal {
  const own = ownSlot(said, slots);
  const declared = slots.find(own.subject, own.entity);
  const state: Stated = declared ? { ...said, holds: declared.multi ? 'many' : 'one' } : said;
  const keys = slotKeys(subjectKey(own.subject, own.entity));
  const inSlot = (fact: Fact): boolean =>
    fact.kind === 'state' && same(slotKeys(fact.subject), keys) && sameScope(state, fact);
  const slot = facts.filter(inSlot);
  if (
    !declared?.verbatim &&
    slot.length > 0 &&
    state.attribute !== null &&
    slot.every((fact) => isRemark(state, fact))
  ) {
    return { subject: NOTE_SUBJECT, kind: 'note', value: state.said };
  }
  const value = valueKey(state.value);
  const restated = !state.change && slot.some((fact) => valueKey(fact.value) === value);
  const others = facts.filter((fact) => !restated && fact.kind !== 'event' && valueKey(fact.value) !== value);
  const rivals = rivalsOf(
    state,
    others,
    others.filter((fact) => slot.includes(fact)),
    now,
  );
  const { sure, unsure } = rivals;
  const targets = state.stance === 'past' ? [] : [...sure, ...contraries(state, facts)];
  const links = { targets: targets.map(({ id }) => id), mayReplace: unsure.map(({ id }) => id) };

  // The same old value in several slots, and nothing to choose between them: a person must.
  const unnamed = state.attribute === null && state.entity === null;
  if (unnamed && unsure.length > 1 && unsure.every((fact) => valueKey(fact.value) === valueKey(state.old ?? ''))) {
    return { subject: own.subject, value: state.value, replaces: state.old };
  }
  const home = homeOf(state, slot, rivals);
  if (!home && unnamed && !isNameable(state))
    return { subject: NOTE_SUBJECT, kind: 'note', value: state.said, ...links };
  const inherits = home !== undefined && sure.includes(home);
  const beside = home
    ? state.also || state.holds === 'unsure' || unsure.length > 0 || home.subject === USES
    : own.subject === USES;
  const scope = home?.scope ?? state.scope;
  const implied = inherits && !home.list && !state.old && !isNewsTo(home, state.from, now);
  return {
    subject: home?.subject ?? own.subject,
    entity: (home ? home.entity : own.entity) ?? undefined,
    scope: scope === GLOBAL_SCOPE ? undefined : scope,
    value: inherits ? withCarried(state, home) : state.value,
    op: (inherits ? home.list : state.holds === 'many' || beside) ? 'add' : 'set',
    ...links,
    targets: links.targets.filter((id) => !implied || id !== home.id),
  };
}

/**
 * Naming a fact as a target overrides the dates. "I moved to Rome in March" is news about a home that was heard of in
 * May, but "I moved to Rome in 2015" is not.
 */
function isNewsTo(fact: Fact, from: number | undefined, now: number): boolean {
  return from !== undefined && now - from < YEAR && !(fact.dated && fact.validFrom > from);
}

/** The fact whose slot a statement goes in, if there is one. */
function homeOf(state: Stated, slot: Fact[], { sure, unsure }: Rivals): Fact | undefined {
  const own = slot.find((fact) => sure.includes(fact)) ?? slot[0];
  if (own && state.attribute !== null) return own;
  const heirs = sure.length === 0 && state.attribute === null && unsure.length === 1 ? unsure : sure;
  const heir = heirs.find((fact) => {
    if (fact.kind !== 'state' || /(?:likes|prefers)$/.test(fact.subject)) return false;
    if (!sure.includes(fact))
      return (
        fit(fact.value, state.value) > 0 &&
        (fact.subject !== 'location' || state.fallback !== USES || !/^(?:i|my)\b/i.test(fact.statement ?? ''))
      );
    // "Tennis is on Sundays now" ends "plays tennis on Saturdays", but Sundays is not what one plays.
    const embedded = within(keysOf(state.entity ?? state.attribute), valueKeys(fact).difference(keysOf(fact.subject)));
    return (
      !embedded || withCarried(state, fact) !== state.value || fit(fact.value, state.value) < 2 || kindOf(state.value)
    );
  });
  return heir ?? (isNameable(state) ? own : undefined);
}

/** Whether a value suggests a slot by itself. "Make that Friday" has none unless it finds its fact. */
function isNameable({ value, fallback }: Stated): boolean {
  if (kindOf(value) || (fallback && fallback !== USES)) return true;
  return fallback === USES && shapesOf(value).length === 0;
}

/** "Metformin raised to 1000 mg" is still metformin, and a Tuesday meeting "moved to 4pm" still on Tuesday. */
function withCarried(state: Stated, old: Fact): string {
  const [day = '', clock] = old.value.split(' at ');
  if (clock && shapesOf(day).join() === 'day' && shapesOf(state.value).join() === 'time')
    return `${day} at ${state.value}`;
  const [head = ''] = old.value.split(' ');
  const topic = keysOf(`${state.entity ?? ''} ${state.attribute ?? ''}`);
  const carried =
    /^v?\d/.test(state.value) && !/\d/.test(head) && (within(keysOf(head), topic) || kindOf(head) !== undefined);
  return carried ? `${head} ${state.value}` : state.value;
}

/** A liking ends the dislike of the same thing, and "We use Docker" ends the note "We don't use Docker". */
function contraries(state: Stated, facts: Fact[]): Fact[] {
  return state.opposite ? feelingsAbout(state, state.opposite, state.value, facts, true) : deniedBy(state, facts);
}
