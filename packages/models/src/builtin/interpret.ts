import type { Instant, SlotIndex } from '@vayl/memory';
import { type Assertion, type Circumstances, type Meaning, type State, TODO } from './assertion.ts';
import { meaningsOf } from './frames/meanings.ts';
import { takeAdjuncts } from './grammar/adjuncts.ts';
import { type Clause, has, isEvent } from './grammar/clause.ts';
import { formOf } from './grammar/main-verb.ts';
import { complementOf, isDeterminer, isSpecific, nameOf } from './grammar/phrases.ts';
import { withDate } from './grammar/time.ts';
import { entityOf, isNew, isSelf } from './grammar/topic.ts';
import { statementOf } from './statement.ts';
import { shapesOf } from './text/sorts.ts';
import { isCapitalised, isWord, textOf, trimPunctuation } from './text/token.ts';
import { DEMONSTRATIVES, INDEFINITE, SELF, THIRD_PERSON } from './words/function-words.ts';
import { ACQUIRES, TURNS } from './words/verbs.ts';

/** Under the confidence at which a change applies without approval. */
const HEDGED = 0.6;

export interface Setting {
  now: Instant;
  speaker: string | null;
  slots: SlotIndex;
}

/** What one clause asserts. */
export function interpret(written: Clause, setting: Setting): Assertion[] {
  const { clause, old, oldWords, label, scope, from, until } = takeAdjuncts(written, setting.now);
  const ahead = from !== undefined && from > setting.now;
  const changed =
    has(clause, 'change', 'correction', 'begun') || (from !== undefined && !isEvent(clause)) || isNew(clause.subject);
  const person = personOf(clause);
  const said = textOf(trimPunctuation(written.tokens));
  const statement = textOf(trimPunctuation(written.tokens.filter((token) => !oldWords.includes(token))));
  const meanings = meaningsOf(clause, setting.slots, ahead);
  const states = meanings.filter((meaning) => meaning.act === 'state');

  return meanings.map((meaning): Assertion => {
    const named = underLabel(meaning.entity === undefined ? entityOf(clause.subject) : meaning.entity, label);
    const circumstances: Circumstances = {
      from,
      until,
      person,
      said,
      statement,
      entity: named ?? (person === 'i' ? someoneElse(setting.speaker) : null),
      scope: meaning.scope ?? scope,
      confidence: has(clause, 'hedge') ? HEDGED : undefined,
      stance: stanceOf(clause, meaning, from),
      also: has(clause, 'also'),
      ceased: has(clause, 'ceased'),
      corrects: has(clause, 'correction'),
    };
    if (meaning.act === 'note') return noteOf(clause, circumstances, changed, ahead);
    if (meaning.act !== 'state') return { ...meaning, ...circumstances };

    const replaced = meaning.old ?? old;
    const state: Assertion<State> = {
      ...meaning,
      ...circumstances,
      value: fullValue(meaning, statement, setting),
      statement: statementOf(statement, { ...meaning, old: replaced }, states),
      old: replaced,
      change: meaning.change ?? (changed || replaced !== undefined),
      renewed: has(clause, 'change'),
    };
    // What holds only for a while leaves the lasting value in place, for when it is over.
    if (until !== undefined && state.holds === 'one' && !state.change) state.holds = 'unsure';
    return has(clause, 'negated', 'formerly') && !meaning.opposite ? denial(state, clause) : state;
  });
}

function personOf({ subject: [first] }: Clause): Circumstances['person'] {
  if (first?.word === 'i' || first?.word === 'my') return 'i';
  return first?.word === 'we' || first?.word === 'our' ? 'we' : 'unnamed';
}

/** A speaker or a label such as "user" names no entity. */
function someoneElse(name: string | null | undefined): string | null {
  return name && !SELF.has(name.toLowerCase()) ? name : null;
}

/** Under "Acme:" the renewal is Acme's renewal, but Ana is still Ana. */
function underLabel(entity: string | null, label: string | undefined): string | null {
  const owner = someoneElse(label);
  if (owner === null || entity === null) return entity ?? owner;
  return /\p{Lu}/u.test(entity) ? entity : `${owner} ${entity}`;
}

function stanceOf(clause: Clause, meaning: Meaning, from: Instant | undefined): Circumstances['stance'] {
  if (has(clause, 'sarcasm')) return 'sarcasm';
  if (has(clause, 'supposing')) return 'hypothetical';
  // A wish or a plan that changes no fact is worth a note, and asking to drop a task drops it.
  if (meaning.act === 'note' || meaning.act === 'done') return undefined;
  if (has(clause, 'possible')) return 'hypothetical';
  if (!has(clause, 'planned') || has(clause, 'change', 'ceased')) return undefined;
  // A date in the future is an ordinary value: "the review will be on Friday".
  const dated = meaning.act === 'state' && shapesOf(meaning.value).some((shape) => shape === 'day' || shape === 'time');
  return dated && from === undefined ? undefined : 'planned';
}

function noteOf(clause: Clause, circumstances: Circumstances, changed: boolean, ahead: boolean): Assertion {
  const firm = !ahead && !has(clause, 'possible', 'attempted', 'temporary', 'formerly', 'still', 'also', 'hedge');
  const topic = isSelf(clause.subject) ? '' : nameOf(clause.subject);
  // With no verb, the words are more likely a value than whom it is about.
  const [first, second] = clause.subject;
  const bareValue = clause.predicate.length === 0 && first !== undefined && !isCapitalised(first);
  // "It", with nothing in this message to stand for, is whatever was spoken of before.
  const pointing =
    (!second && (isWord(first, THIRD_PERSON) || isWord(first, DEMONSTRATIVES))) || isWord(clause.predicate[1], 'it');
  return {
    ...circumstances,
    entity: bareValue || pointing ? null : circumstances.entity,
    act: 'note',
    topic,
    acquired: firm ? acquiredIn(clause) : undefined,
    renewed: firm && changed,
    change: firm && (changed || soundsNew(clause)),
  };
}

function acquiredIn(clause: Clause): string | undefined {
  const { predicate } = clause;
  const match = has(clause, 'negated', 'planned', 'needed') ? undefined : ACQUIRES.at(predicate);
  const { object } = complementOf(predicate.slice(match?.length));
  return match && object.length <= 4 && object.at(-1)?.name ? nameOf(object) : undefined;
}

/** Whether a clause that no frame could read still has the wording of a change. */
function soundsNew(clause: Clause): boolean {
  const { tokens } = clause;
  if (has(clause, 'ceased', 'negated', 'planned')) return has(clause, 'ceased');
  // "Fixed a typo" and "bought new tyres" bring in something else, and change nothing that was known.
  return tokens.some((token, at) => {
    if (isNew([token]))
      return (
        (at === 0 && !tokens[1]?.name) ||
        (isDeterminer(tokens[at - 1]) && (!isWord(tokens[at - 1], INDEFINITE) || isSpecific(tokens.slice(at))))
      );
    const turn = token.tag === 'VERB' && formOf(token) === 'past' ? TURNS.at(tokens, at) : undefined;
    return turn !== undefined && !isWord(tokens[at + turn.length], INDEFINITE);
  });
}

/** A value with its date if it is relative, and with a bracket after it that gives a quantity or must be kept. */
function fullValue({ attribute, value }: State, statement: string, { now, slots }: Setting): string {
  const [, after = ''] = statement.split(value);
  const [aside = ''] = /^ \([^()]*\)/.exec(after) ?? [];
  if (/\d/.test(aside) || slots.find(attribute ?? '')?.verbatim) return value + aside;
  return attribute === TODO ? value : withDate(value, now);
}

/** "Does not" ends a value. "Used to" ends it too, or files it as history if it is not current. */
function denial(state: Assertion<State>, clause: Clause): Assertion {
  const past = has(clause, 'negated') ? undefined : { ...state, stance: 'past' as const };
  if (past && has(clause, 'bygone')) return past;
  return {
    ...state,
    act: 'end',
    phrase: state.value,
    attribute: state.attribute ?? state.fallback,
    valueOnly: true,
    past,
  };
}
