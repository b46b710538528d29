import { type Fact, toKey, valueKey } from '@vayl/memory';
import { type Assertion, MEDICATION, type State, TODO, USES } from '../assertion.ts';
import { fit, headOf, isPersonal, kindOf, shapesOf, sortsIn, unitOf } from '../text/sorts.ts';
import { doubtedBy, isReplaceable, isSibling, JUST_NOW } from './doubts.ts';
import { attitudeOf, feelingsAbout } from './feelings.ts';
import { best, factKeys, keysOf, same, shared, valueKeys, within } from './keys.ts';
import { isStanding, NONE, type Rivals, variantsOf } from './notes.ts';
import { inScope, isLifelong, ownership, sameScope } from './owner.ts';

type Stated = Assertion<State>;

const TIME = keysOf('time');
export const OFFICES = keysOf('owner lead manager contact');
const PLACEMENTS = keysOf('location address hosting uses runs stores keeps');

/** The current facts that a statement replaces, given those in its own slot. The surest evidence is tried first. */
export function rivalsOf(state: Stated, known: Fact[], slot: Fact[], now: number): Rivals {
  if (state.also || state.stance === 'past' || state.attribute === TODO) return NONE;
  const succeeds = state.attribute === null && state.holds === 'unsure' && !state.corrects;
  const facts = succeeds ? known.filter((fact) => !isLifelong(fact)) : known;
  const named = state.old ? holdersOf(state, state.old, facts) : NONE;
  if (named.sure.length > 0) return named;
  const settled = state.attribute !== null || kindOf(state.value) || state.fallback === 'location';
  if (slot.length > 0 && settled && !(state.old && slot.every((fact) => fact.list))) return withinSlot(state, slot);
  if (named.unsure.length > 0 || state.opposite) return named;
  const open = facts.filter((fact) => isReplaceable(fact) && inScope(state, fact) && ownership(state, fact) > 0);
  if (!state.change) return state.holds === 'many' ? NONE : nearSlots(state, open);
  // A value that a fact already mentions is what both are about, and not what differs between them.
  const lacking = open.filter((fact) => !within(keysOf(state.value), factKeys(fact)));
  const found = [byTopic(state, open, now), variantsOf(state, lacking), byEntity(state, open), doubts(state, facts)];
  const rivals = found.find(({ sure, unsure }) => sure.length + unsure.length > 0) ?? NONE;
  // The old value that was named is not the one that is held, so the message may be about something else.
  return state.old && state.attribute === null ? { sure: [], unsure: [...rivals.sure, ...rivals.unsure] } : rivals;
}

/** Whether a fact's subject says no more than that its value is in use. */
export function isGeneric(fact: Pick<Fact, 'subject' | 'value'>): boolean {
  return [USES, kindOf(fact.value)].some((name) => fact.subject === name || fact.subject.endsWith(`_${name}`));
}

function isNumeric(value: string): boolean {
  return shapesOf(value).length > 0;
}

function one(found: Fact[]): Rivals {
  return found.length === 1 ? { sure: found, unsure: [] } : { sure: [], unsure: found };
}

/** The facts that hold the old value that a message names. */
function holdersOf(state: Stated, old: string, facts: Fact[]): Rivals {
  // "Tea over coffee" ranks two things, and ends a liking only if it tells of a change.
  if (state.opposite) {
    const liked = feelingsAbout(state, 'likes', old, facts);
    return { sure: liked.filter((fact) => attitudeOf(fact) === 'prefers' || state.renewed), unsure: [] };
  }
  const oldKeys = keysOf(old);
  const topic = keysOf(state.attribute);
  return one(
    best(facts, (fact) => {
      const value = valueKeys(fact);
      const holds =
        within(oldKeys, value) ||
        (within(value, oldKeys) && fact.kind === 'state') ||
        valueKey(fact.value) === valueKey(old) ||
        (same(oldKeys, keysOf(fact.subject)) && !fact.list && state.attribute === null);
      if (!holds || !isReplaceable(fact) || !inScope(state, fact)) return 0;
      if (fact.kind === 'note' && !((state.corrects || isStanding(fact)) && value.size <= oldKeys.size + 4)) return 0;
      const about = factKeys(fact);
      const owner = ownership(state, fact) || Number(within(keysOf(state.entity), keysOf(kindOf(old))));
      const offTopic = topic.size > 0 && shared(topic, about) === 0 && !state.entity;
      if (owner === 0 || (offTopic && (shapesOf(old).length > 0 || !isGeneric(fact)))) return 0;
      return owner + 3 * shared(topic, about) + (fact.kind === 'state' ? 2 : 0) + Number(sameScope(state, fact)) / 2;
    }),
  );
}

function withinSlot(state: Stated, slot: Fact[]): Rivals {
  // Another dose of the same drug, or another version of the same tool.

  const numbered =
    kindOf(state.value) === MEDICATION || state.attribute === MEDICATION
      ? /\d/.test(state.value)
      : state.holds !== 'many' && unitOf(state.value) !== '';
  const restated = slot.filter(
    (fact) => numbered && headOf(fact.value) === headOf(state.value) && !/\d/.test(headOf(fact.value)),
  );
  if (restated.length === 1) return one(restated);
  // An employer may share its name with a product of any kind.
  const anyFits = state.holds === 'one' || state.attribute === 'employer';
  const fitting = best(slot, (fact) => fit(fact.value, state.value) + Number(anyFits));
  // Values that were kept side by side only out of doubt all give way to a clear one.
  if (state.holds === 'one' && slot.some((fact) => fact.mayReplace.length > 0)) return { sure: slot, unsure: [] };
  if (state.holds !== 'many')
    return state.holds === 'one' || state.change ? one(fitting) : { sure: [], unsure: fitting };

  const alike = fitting.filter((fact) => fit(fact.value, state.value) === 2);
  if (state.attribute === 'prefers' && alike.length > 0) return state.change ? one(alike) : { sure: [], unsure: alike };
  const open = state.renewed && state.attribute !== MEDICATION && (state.attribute === 'prefers' || !state.opposite);
  return open && slot.length === 1 && slot.every(isReplaceable) ? { sure: [], unsure: fitting } : NONE;
}

function topicKeys({ entity, attribute, value }: Stated) {
  return keysOf(`${entity ?? ''} ${attribute === kindOf(value) && !entity ? '' : (attribute ?? '')}`);
}

/** "The diagnosis is…" after "the working diagnosis is…" may be the same slot by a shorter name. */
function nearSlots(state: Stated, facts: Fact[]): Rivals {
  const topic = topicKeys(state);
  const unsure = facts.filter((fact) => {
    const subject = keysOf(fact.subject);
    const near =
      within(topic, subject) && subject.size - topic.size <= 1 && fact.kind === 'state' && sameScope(state, fact);
    return near && ownership(state, fact) === 2 && fit(fact.value, state.value) > 0;
  });
  return { sure: [], unsure: unsure.length === 1 ? unsure : [] };
}

/** With no old value and no slot of the same name, the topic and the sort of value must point to one fact. */
function byTopic(state: Stated, facts: Fact[], now: number): Rivals {
  const topic = state.attribute === 'time' && state.entity ? keysOf(state.entity) : topicKeys(state);
  if (topic.size === 0) return bySort(state, facts, now);
  const found = best(facts, (fact) => {
    if (!within(topic, factKeys(fact))) return 0;
    if (fact.kind === 'note') return Number([...sortsIn(fact.value)].some((sort) => sortsIn(state.value).has(sort)));
    const subject = keysOf(fact.subject);
    // A slot that is named exactly takes another kind of thing, but a name never takes the place of a number.
    const fits =
      fit(fact.value, state.value) ||
      Number(same(topic, subject.difference(TIME)) && isNumeric(fact.value) === isNumeric(state.value));
    // "Ana moved to Rome" is not about a fact that merely has Ana as its value.
    if (
      fits === 0 ||
      (within(topic, valueKeys(fact)) && shapesOf(fact.value).length === 0 && !/^v?\d/.test(state.value))
    )
      return 0;
    if (fits === 1 && state.attribute === null && !isLikely(state, fact)) return 0;
    return (
      fits * 2 + Number(within(topic, subject)) + Number(same(topic, subject)) + Number(sameScope(state, fact)) / 2
    );
  });
  // Among several that fit, the rest of the sentence may name one.
  const named = found.filter((fact) => within(keysOf(fact.entity), keysOf(state.statement)));
  if (found.length > 1 && named.length === 1) return { sure: [], unsure: named };
  const lasting = found.some((fact) => fact.kind === 'note' && !isStanding(fact));
  return state.holds === 'many' || lasting ? { sure: [], unsure: found } : one(found);
}

/** Whether a change to a thing, with no attribute named, can be a change to this attribute of it. */
function isLikely({ entity, fallback, value }: Stated, fact: Fact): boolean {
  const attribute = keysOf(fact.subject).difference(keysOf(entity));
  if (attribute.size === 0 || shapesOf(value).length > 0) return true;
  if (fallback === 'owner') return shared(attribute, OFFICES) > 0;
  return fallback === 'location' ? shared(attribute, PLACEMENTS) > 0 : shared(attribute, OFFICES) === 0;
}

/** "We moved to floor 2" names no topic, but only one fact may hold a floor. */
function bySort(state: Stated, facts: Fact[], now: number): Rivals {
  const states = facts.filter((fact) => fact.kind === 'state');
  const found = best(states, (fact) => (fit(fact.value, state.value) === 2 ? ownership(state, fact) : 0));
  const common = shapesOf(state.value).some((shape) => !isPersonal(shape));
  const telling = !common || (unitOf(state.value) !== '' && shapesOf(state.value).join() === 'number');
  if (telling && found.length > 0) return one(found);
  if (state.holds === 'many' && !state.renewed) return NONE;
  // Going back undoes a change, so it is about a fact that came from one.
  const undone = states.filter(
    (fact) => fact.replaces.length + fact.mayReplace.length > 0 && fit(fact.value, state.value) > 0,
  );
  if (state.returns && undone.length === 1 && Math.abs(now - (undone[0]?.observedAt ?? 0)) < JUST_NOW)
    return one(undone);
  // A tool or a place that is not well known may follow the only one that is in use.
  const inUse = states.filter(
    (fact) =>
      (isGeneric(fact) || fact.subject === 'location') && fact.entity === null && fit(fact.value, state.value) > 0,
  );
  if (state.fallback === USES && shapesOf(state.value).length === 0)
    return { sure: [], unsure: inUse.length === 1 && !kindOf(state.value) ? inUse : [] };
  const recent = states.filter((fact) => Math.abs(now - fact.observedAt) < JUST_NOW);
  const newest = Math.max(...recent.map((fact) => fact.messageId));
  const pointing = state.fallback === undefined || state.returns || shapesOf(state.value).length > 0;
  const meant = best(recent, (fact) => (pointing && fact.messageId === newest ? fit(fact.value, state.value) : 0));
  const sole = found.length === 1 && recent.includes(found[0] as Fact);
  if (sole || meant.some((fact) => found.includes(fact))) return one(sole ? found : meant);
  return { sure: [], unsure: found.length > 0 ? found : meant };
}

/** A change to a thing that has one fact of that sort may be a change to that fact, under another name. */
function byEntity(state: Stated, facts: Fact[]): Rivals {
  const own = facts.filter(
    (fact) => state.entity !== null && fact.kind === 'state' && within(keysOf(state.entity), keysOf(fact.subject)),
  );
  // A plan or a tool does not succeed to an office.
  const office = (fact: Fact): boolean => shared(keysOf(fact.subject), OFFICES) > 0;
  const found = best(own, (fact) => (office(fact) && kindOf(state.value) ? 0 : fit(fact.value, state.value)));
  const placing = (subject: string): boolean => shared(keysOf(subject), PLACEMENTS) > 0;
  const moved = found.filter((fact) => placing(fact.subject) && placing(state.attribute ?? state.fallback ?? ''));
  if (moved.length === 1 && state.holds !== 'many') return one(moved);
  const vague =
    state.attribute === null ||
    isGeneric({ subject: toKey(state.attribute), value: state.value }) ||
    state.attribute === 'time';
  return { sure: [], unsure: found.length === 1 && vague ? found : [] };
}

function doubts(state: Stated, facts: Fact[]): Rivals {
  const named = state.holds === 'one' && state.attribute !== null;
  const open = facts.filter((fact) => inScope(state, fact) && !(named && isSibling(topicKeys(state), fact)));
  const fitting = open.filter(
    (fact) => fact.kind === 'note' || state.holds !== 'one' || fit(fact.value, state.value) > 0,
  );
  return {
    sure: [],
    unsure:
      state.attribute === MEDICATION || (state.holds === 'many' && !state.renewed) ? [] : doubtedBy(state, fitting),
  };
}
