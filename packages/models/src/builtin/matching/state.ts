import { type Fact, GLOBAL_SCOPE, type Proposal, type SlotIndex, subjectKey, valueKey } from '@vayl/memory';
import { type Assertion, MEDICATION, type State, TODO, USES } from '../assertion.ts';
import { FEELING_SUBJECTS } from '../frames/preference.ts';
import { isDenial, likedAs } from './ended.ts';
import { best, factKeys, keysOf, same, shared, slotKeys, within, without } from './keys.ts';
import { inScope, ownership, sameScope } from './owner.ts';
import { fit, kindOf, shapesOf, unitOf } from './sorts.ts';

type Stated = Assertion<State>;

/** The facts that a statement replaces for sure, and those that it might. */
interface Rivals {
  sure: Fact[];
  unsure: Fact[];
}

const NONE: Rivals = { sure: [], unsure: [] };

/** The slot that a statement names by itself. */
export function ownSlot(state: Stated, slots: SlotIndex): { subject: string; entity?: string } {
  const kind = kindOf(state.value);
  const when = shapesOf(state.value).some((shape) => shape === 'time' || shape === 'day') ? 'time' : '';
  const attribute =
    state.attribute ?? (state.fallback === 'owner' ? 'owner' : (kind ?? (when || state.fallback || '')));
  const declared = slots.find(attribute, state.entity) ?? slots.find(`${attribute}s`, state.entity);
  if (attribute === '' && state.entity) return { subject: state.entity };
  return { subject: declared?.name ?? (attribute || USES), ...(state.entity && { entity: state.entity }) };
}

/** Puts a statement in a slot, reusing the name of a current one, and says which facts it replaces. */
export function placeState(state: Stated, facts: Fact[], slots: SlotIndex): Proposal {
  const own = ownSlot(state, slots);
  const keys = slotKeys(subjectKey(own.subject, own.entity));
  const states = facts.filter((fact) => fact.kind === 'state');
  const slot = states.filter((fact) => same(slotKeys(fact.subject), keys) && sameScope(state, fact));
  const others = facts.filter((fact) => fact.kind !== 'event' && valueKey(fact.value) !== valueKey(state.value));
  const { sure, unsure } = rivalsOf(
    state,
    others,
    slot.filter((fact) => others.includes(fact)),
  );
  const contrary = facts.filter((fact) => contradicts(state, fact));

  const heir = sure.find(
    (fact) => fact.kind === 'state' && !FEELING_SUBJECTS.includes(fact.subject) && fact.subject !== TODO,
  );
  const home = (slot.length > 0 && state.attribute !== null ? slot[0] : heir) ?? slot[0];
  const scope = home ? home.scope : (state.scope ?? GLOBAL_SCOPE);
  const entity = home ? home.entity : own.entity;
  const joins =
    state.holds === 'many' ||
    own.subject === USES ||
    (sure.length === 0 && slot.length > 0 && (state.also || state.holds === 'unsure' || unsure.length > 0));
  const targets = [...sure, ...contrary].map(({ id }) => id);
  return {
    subject: home?.subject ?? own.subject,
    value: heir ? withCarried(state, heir) : state.value,
    op: joins && !(heir && !heir.list) ? 'add' : 'set',
    ...(entity && { entity }),
    ...(scope !== GLOBAL_SCOPE && { scope }),
    ...(targets.length > 0 && { targets }),
    ...(unsure.length > 0 && { mayReplace: unsure.map(({ id }) => id) }),
    ...(sure.length === 0 &&
      unsure.length > 1 &&
      state.old &&
      unsure.every((fact) => valueKey(fact.value) === valueKey(state.old ?? '')) &&
      !state.entity &&
      state.attribute === null && { replaces: state.old }),
  };
}

function rivalsOf(state: Stated, facts: Fact[], slot: Fact[]): Rivals {
  if (state.also || state.stance === 'past') return NONE;
  const named = state.old ? holdersOf(state, state.old, facts) : NONE;
  if (named.sure.length > 0) return named;
  if (state.attribute === TODO) return NONE;
  if (slot.length > 0 && (state.attribute !== null || kindOf(state.value) || state.fallback === 'location')) {
    const inSlot = withinSlot(state, slot);
    if (inSlot.sure.length + inSlot.unsure.length > 0 || state.holds !== 'many') return inSlot;
  }
  if (named.unsure.length > 0) return named;
  return state.opposite && state.attribute !== 'prefers' && !state.attribute?.startsWith('preferred')
    ? NONE
    : elsewhere(
        state,
        facts.filter((fact) => inScope(state, fact)),
      );
}

/** The facts that hold the old value that a message names. */
function holdersOf(state: Stated, old: string, facts: Fact[]): Rivals {
  if (state.opposite)
    return { sure: facts.filter((fact) => ownership(state, fact) === 2 && likedAs(fact, 'likes', old)), unsure: [] };
  const oldKeys = keysOf(old);
  const holders = facts.filter((fact) => {
    const value = keysOf(fact.value);
    const holds =
      within(oldKeys, value) ||
      (within(value, oldKeys) && fact.kind === 'state') ||
      valueKey(fact.value) === valueKey(old);
    return (
      holds &&
      fact.subject !== TODO &&
      !isDenial(fact) &&
      !fact.subject.endsWith('likes') &&
      !fact.subject.endsWith('allergy')
    );
  });
  const topic = keysOf(state.attribute);
  const bareNumber = shapesOf(old).length > 0;
  const fitting = best(holders, (fact) => {
    const about = factKeys(fact);
    const owner = ownership(state, fact) || (state.entity && within(keysOf(state.entity), keysOf(kindOf(old))) ? 1 : 0);
    const generic = fact.subject === USES || fact.subject === kindOf(fact.value);
    if (owner === 0 || !inScope(state, fact)) return 0;
    if (topic.size > 0 && shared(topic, about) === 0 && (bareNumber || !generic) && !state.entity) return 0;
    return owner + 3 * shared(topic, about) + (fact.kind === 'state' ? 2 : 0) + Number(sameScope(state, fact)) / 2;
  });
  return fitting.length === 1 ? { sure: fitting, unsure: [] } : { sure: [], unsure: fitting };
}

function withinSlot(state: Stated, slot: Fact[]): Rivals {
  // Another dose of the same drug, or another version of the same tool.
  const head = (value: string): string => valueKey(value).split(' ')[0] ?? '';
  const restated = slot.filter((fact) =>
    state.attribute === MEDICATION
      ? head(fact.value) === head(state.value) && /\d/.test(state.value)
      : state.holds !== 'many' &&
        unitOf(state.value) !== '' &&
        head(fact.value) === head(state.value) &&
        !/\d/.test(head(fact.value)),
  );
  if (restated.length === 1) return { sure: restated, unsure: [] };
  if (state.holds === 'many') {
    const alike = state.attribute === 'prefers' ? slot.filter((fact) => fit(fact.value, state.value) === 2) : [];
    return alike.length === 1 ? { sure: alike, unsure: [] } : NONE;
  }
  const fitting = best(slot, (fact) => fit(fact.value, state.value) + (state.holds === 'one' ? 1 : 0));
  const certain = state.holds === 'one' || state.change;
  if (certain && fitting.length === 1) return { sure: fitting, unsure: [] };
  return { sure: [], unsure: fitting };
}

/** With no old value and no slot of the same name, the topic and the sort of value must point to one fact. */
function elsewhere(state: Stated, facts: Fact[]): Rivals {
  const topic = keysOf(
    `${state.entity ?? ''} ${state.attribute === kindOf(state.value) ? '' : (state.attribute ?? '')}`,
  );
  const scored = (fact: Fact): number => {
    if (fact.subject === TODO || fact.subject.endsWith('likes') || fact.subject.endsWith('allergy') || isDenial(fact))
      return 0;
    const fits = fact.kind === 'note' ? noteFit(fact, state.value) : fit(fact.value, state.value);
    if (fits === 0 || ownership(state, fact) === 0) return 0;
    if (topic.size === 0) return fits === 2 ? ownership(state, fact) : 0;
    const subject = keysOf(fact.subject);
    const about = factKeys(fact);
    if (!within(topic, about)) return 0;
    // "The limit for Ana" is not about a fact that merely has Ana as its value.
    if (fact.kind === 'state' && within(topic, keysOf(fact.value)) && shapesOf(fact.value).length === 0) return 0;
    return (
      fits * 2 + (within(topic, subject) ? 1 : 0) + Number(same(topic, subject)) + Number(sameScope(state, fact)) / 2
    );
  };
  const found = best(facts, scored);
  const [only] = found;
  if (!state.change)
    return {
      sure: [],
      unsure:
        state.holds === 'many'
          ? []
          : found.filter(
              (fact) =>
                topic.size > 0 &&
                sameScope(state, fact) &&
                fact.kind === 'state' &&
                fit(fact.value, state.value) === 2 &&
                without(keysOf(fact.subject), topic).size <= 1,
            ),
    };
  if (only && found.length === 1) {
    const clear = state.holds !== 'many' || fit(only.value, state.value) === 2;
    const vague =
      state.attribute === null &&
      state.fallback === 'location' &&
      fit(only.value, state.value) < 2 &&
      !keysOf(only.subject).has('locat') &&
      !same(topic, keysOf(only.subject));
    return clear && !vague && state.attribute !== MEDICATION ? { sure: found, unsure: [] } : NONE;
  }
  return { sure: [], unsure: state.holds === 'many' ? [] : found };
}

/** Whether a note holds a value of the same sort. */
function noteFit(note: Fact, value: string): 0 | 1 {
  const shapes = shapesOf(value);
  const kind = kindOf(value);
  const parts = note.value.slice(0, 300).split(/[\s,;]+|\.$/);
  if (kind) return parts.some((word) => kindOf(word) === kind) ? 1 : 0;
  return shapesOf(note.value).some((shape) => shapes.includes(shape)) ? 1 : 0;
}

/** "metformin raised to 1000 mg" is still metformin, and "Node upgraded to 22" still Node. */
function withCarried(state: Stated, old: Fact): string {
  const [head = ''] = old.value.split(' ');
  const topic = keysOf(`${state.entity ?? ''} ${state.attribute ?? ''}`);
  const carried =
    /^v?\d/.test(state.value) && !/\d/.test(head) && (within(keysOf(head), topic) || kindOf(head) !== undefined);
  return carried ? `${head} ${state.value}` : state.value;
}

/** A liking ends the dislike of the same thing, and "We use Docker" ends the note "We don't use Docker". */
function contradicts(state: Stated, fact: Fact): boolean {
  if (state.stance === 'past' || ownership(state, fact) === 0) return false;
  if (state.opposite) return ownership(state, fact) === 2 && likedAs(fact, state.opposite, state.value, true);
  if (!isDenial(fact)) return false;
  return (
    within(keysOf(state.value), factKeys(fact)) &&
    without(factKeys(fact), keysOf(`${state.statement} no not longer anymore never don doesn stopped dropped`)).size ===
      0
  );
}
