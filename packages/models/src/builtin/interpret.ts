import type { Instant, SlotIndex } from '@vayl/memory';
import { type Assertion, type Circumstances, type Meaning, type State, TODO } from './assertion.ts';
import { appointment } from './frames/appointment.ts';
import { attribute } from './frames/attribute.ts';
import { change } from './frames/change.ts';
import { ending } from './frames/ending.ts';
import { fragment } from './frames/fragment.ts';
import type { Frame } from './frames/frame.ts';
import { holder, namedRelation } from './frames/named-relation.ts';
import { preference } from './frames/preference.ts';
import { classified, relation } from './frames/relation.ts';
import { deedIn, task } from './frames/task.ts';
import { medication, usage } from './frames/usage.ts';
import { takeAdjuncts } from './grammar/adjuncts.ts';
import { type Clause, isEvent, type Mark } from './grammar/clause.ts';
import { formOf } from './grammar/main-verb.ts';
import { itemsOf, nameOf } from './grammar/phrases.ts';
import { withDate } from './grammar/time.ts';
import { entityOf, isNew, isSelf } from './grammar/topic.ts';
import { shapesOf } from './matching/sorts.ts';
import { statementOf } from './statement.ts';
import { type Token, textOf, trimPunctuation } from './text/token.ts';
import { TURNS } from './words/verbs.ts';

/** In order: the first frame that fits a clause reads it. */
const FIRM: Frame[] = [
  task,
  preference,
  change,
  ending,
  medication,
  classified,
  appointment,
  namedRelation,
  usage,
  holder,
  attribute,
];
/** These guess more, so they read only plain assertions. */
const LOOSE: Frame[] = [relation, fragment];
const HEDGED = 0.6;
const PERSONS: Record<string, Circumstances['person']> = { i: 'i', my: 'i', we: 'we', our: 'we' };

export interface Setting {
  now: Instant;
  speaker: string | null;
  slots: SlotIndex;
}

/** What one clause asserts. */
export function interpret(written: Clause, { now, speaker, slots }: Setting): Assertion[] {
  const { clause, old, oldWords, label, ...adjuncts } = takeAdjuncts(written, now);
  const { marks, subject } = clause;
  const person = PERSONS[subject[0]?.word ?? ''] ?? 'unnamed';
  const said = textOf(trimPunctuation(written.tokens));
  const statement = textOf(trimPunctuation(written.tokens.filter((token) => !oldWords.includes(token))));
  const since = adjuncts.from !== undefined && !isEvent(clause);
  const changed = has(clause, 'change', 'correction', 'begun') || since || isNew(subject);

  const meanings = meaningsOf(clause, slots, (adjuncts.from ?? now) > now).flatMap((meaning) =>
    forEachSubject(clause, meaning),
  );
  const states = meanings.filter((meaning) => meaning.act === 'state');

  return meanings.map((meaning): Assertion => {
    const named = meaning.entity === undefined ? entityOf(subject) : meaning.entity;
    const circumstances: Circumstances = {
      ...adjuncts,
      scope: meaning.scope ?? adjuncts.scope,
      confidence: marks.has('hedge') ? HEDGED : undefined,
      stance: stanceOf(clause, meaning, adjuncts.from),
      entity: named ?? label ?? (person === 'i' ? speaker : null),
      person,
      also: marks.has('also'),
      said,
      statement,
    };
    if (meaning.act === 'note') {
      const topic = isSelf(subject) ? '' : nameOf(subject);
      const plain =
        !has(clause, 'possible', 'attempted', 'temporary', 'formerly', 'still', 'also', 'hedge') &&
        (adjuncts.from ?? now) <= now;
      return {
        ...circumstances,
        act: 'note',
        topic,
        renewed: plain && changed,
        change: plain && (changed || soundsNew(clause)),
      };
    }
    if (meaning.act !== 'state') return { ...meaning, ...circumstances };
    const replaced = meaning.old ?? old;
    const state = {
      ...meaning,
      ...circumstances,
      old: replaced,
      value: fullValue(meaning, statement, { now, speaker, slots }),
    };
    state.statement = statementOf(statement, { ...meaning, old: replaced }, states);
    if (has(clause, 'negated', 'formerly') && !meaning.opposite) return denial(state, clause);
    return {
      ...state,
      renewed: marks.has('change'),
      corrects: marks.has('correction'),
      change: meaning.change ?? (changed || replaced !== undefined),
    };
  });
}

/** A value with its date if it is relative, and with a bracket after it that gives a quantity or must be kept. */
function fullValue({ attribute, value }: State, statement: string, { now, slots }: Setting): string {
  const after = statement.slice(statement.lastIndexOf(value) + value.length);
  const [aside = ''] = /^ \([^()]*\)/.exec(statement.includes(value) ? after : '') ?? [];
  if (/\d/.test(aside) || slots.find(attribute ?? '')?.verbatim) return value + aside;
  return attribute === TODO ? value : withDate(value, now);
}

/** Whether a clause that no frame could read still has the wording of a change. */
function soundsNew({ tokens, marks }: Clause): boolean {
  if (marks.has('negated') || marks.has('planned')) return marks.has('ceased');
  const changing = (token: Token, at: number): boolean =>
    token.tag === 'VERB' && formOf(token) === 'past' && TURNS.at(tokens, at) !== undefined;
  return isNew(tokens) || tokens.some(changing);
}

function has({ marks }: Clause, ...wanted: Mark[]): boolean {
  return wanted.some((mark) => marks.has(mark));
}

/** "Tom and Ana work at Acme" says it of each. */
function forEachSubject({ subject, predicate }: Clause, meaning: Meaning): Meaning[] {
  const names = itemsOf(subject);
  const plural = predicate[0]?.word === predicate[0]?.verb || predicate[0]?.word === 'are';
  if (meaning.act !== 'state' || meaning.entity !== undefined || !plural || names.length < 2) return [meaning];
  return names.map((name) => ({ ...meaning, entity: entityOf(name) }));
}

function meaningsOf(clause: Clause, slots: SlotIndex, ahead: boolean): Meaning[] {
  const deed = deedIn(clause);
  const meanings = framed(clause, slots, ahead)?.filter((meaning) => meaning.act !== 'state' || meaning.value !== '');
  const found: Meaning[] = meanings?.length ? meanings : [{ act: 'note' }];
  return deed && found[0]?.act !== 'done' ? [...found, deed] : found;
}

function framed(clause: Clause, slots: SlotIndex, ahead: boolean): Meaning[] | undefined {
  const { marks, tense, predicate } = clause;
  if (has(clause, 'attempted', 'temporary')) return undefined;
  // "We didn't switch" and "I haven't tried it" end nothing.
  if (marks.has('negated') && tense !== 'present' && !has(clause, 'ceased', 'formerly'))
    return preference(clause, slots);
  if (marks.has('needed') && !isSelf(clause.subject))
    return attribute(clause, slots)?.map((meaning) => ({ ...meaning, holds: 'unsure' }));
  for (const frame of ahead || has(clause, 'possible', 'planned') ? FIRM : [...FIRM, ...LOOSE]) {
    const meanings = frame(clause, slots);
    if (meanings) return meanings;
  }
  if (!marks.has('ceased') || !predicate[0]) return undefined;
  const phrase = `${predicate[0].verb} ${textOf(predicate.slice(1))}`;
  return [{ act: 'end', phrase }];
}

function stanceOf(clause: Clause, meaning: Meaning, from: Instant | undefined): Circumstances['stance'] {
  if (has(clause, 'sarcasm')) return 'sarcasm';
  if (has(clause, 'supposing')) return 'hypothetical';
  // A wish or a plan that changes no fact is worth a note, and asking to drop a task drops it.
  if (meaning.act === 'note' || meaning.act === 'done') return undefined;
  if (has(clause, 'possible') && !clause.predicate.some((token) => token.word === 'rather')) return 'hypothetical';
  if (!has(clause, 'planned') || has(clause, 'change', 'ceased')) return undefined;
  // A date in the future is an ordinary value: "the review will be on Friday".
  const dated = meaning.act === 'state' && shapesOf(meaning.value).some((shape) => shape === 'day' || shape === 'time');
  return dated && from === undefined ? undefined : 'planned';
}

/** "Does not" ends a value. "Used to" ends it too, or files it as history if it is not current. */
function denial(state: Assertion<State>, { marks }: Clause): Assertion {
  const past = marks.has('negated') ? undefined : { ...state, stance: 'past' as const };
  if (past && marks.has('bygone')) return past;
  return {
    ...state,
    act: 'end',
    phrase: state.value,
    attribute: state.attribute ?? state.fallback,
    valueOnly: true,
    past,
  };
}
