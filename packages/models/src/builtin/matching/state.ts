import {
  type Fact,
  GLOBAL_SCOPE,
  NOTE_SUBJECT,
  type Proposal,
  type SlotIndex,
  subjectKey,
  valueKey,
} from '@vayl/memory';
import { type Assertion, type State, USES } from '../assertion.ts';
import { feelingsAbout } from './feelings.ts';
import { keysOf, same, slotKeys, within } from './keys.ts';
import { deniedBy } from './notes.ts';
import { sameScope } from './owner.ts';
import { rivalsOf } from './rivals.ts';
import { kindOf, shapesOf } from './sorts.ts';

type Stated = Assertion<State>;

/** The slot that a statement names by itself. A declared slot is found by its name or an alias. */
export function ownSlot(state: Stated, slots: SlotIndex): { subject: string; entity: string | null } {
  const { entity, fallback, value } = state;
  const when = shapesOf(value).some((shape) => shape === 'time' || shape === 'day') ? 'time' : undefined;
  const attribute = state.attribute ?? (fallback === 'owner' ? fallback : (kindOf(value) ?? when ?? fallback ?? ''));
  const spellings = [attribute, `${attribute}s`, attribute.replace(/y$/, 'ies'), attribute.replace(/^preferred /, '')];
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
  const slot = facts.filter(
    (fact) => fact.kind === 'state' && same(slotKeys(fact.subject), keys) && sameScope(state, fact),
  );
  const others = facts.filter((fact) => fact.kind !== 'event' && valueKey(fact.value) !== valueKey(state.value));
  const restated = slot.some((fact) => !others.includes(fact)) && !state.change;
  const { sure, unsure } = rivalsOf(
    state,
    restated ? [] : others,
    restated ? [] : slot.filter((fact) => others.includes(fact)),
    now,
  );

  const heir = sure.find((fact) => fact.kind === 'state' && !/(?:likes|prefers)$/.test(fact.subject));
  const home = (state.attribute !== null && slot[0]) || heir || slot[0];
  const inSlot = home !== undefined && sure.length === 0;
  const joins =
    state.holds === 'many' ||
    (!home && own.subject === USES) ||
    (inSlot && (state.also || state.holds === 'unsure' || unsure.length > 0 || home.subject === USES));
  const targets = state.stance === 'past' ? [] : [...sure, ...contraries(state, facts)];
  // The same old value in several slots, and nothing to choose between them: a person must.
  const ambiguous =
    !state.entity &&
    state.attribute === null &&
    unsure.length > 1 &&
    unsure.every((fact) => valueKey(fact.value) === valueKey(state.old ?? ''));
  // "Make that Friday" is a value with no slot to go in, unless it has found its fact.
  const homeless =
    !home &&
    state.attribute === null &&
    !state.entity &&
    !kindOf(state.value) &&
    (state.fallback === undefined || shapesOf(state.value).some((shape) => shape !== 'number'));
  const links = { targets: targets.map(({ id }) => id), mayReplace: unsure.map(({ id }) => id) };
  if (homeless && !ambiguous) return { subject: NOTE_SUBJECT, kind: 'note', value: state.said, ...links };
  const scope = home?.scope ?? state.scope ?? GLOBAL_SCOPE;
  return {
    subject: home?.subject ?? own.subject,
    value: heir ? withCarried(state, heir) : state.value,
    op: joins && !(heir && !heir.list) ? 'add' : 'set',
    entity: (home ? home.entity : own.entity) ?? undefined,
    scope: scope === GLOBAL_SCOPE ? undefined : scope,
    ...links,
    replaces: ambiguous ? state.old : undefined,
  };
}

/** "Metformin raised to 1000 mg" is still metformin, and "Node upgraded to 22" still Node. */
function withCarried(state: Stated, old: Fact): string {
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
