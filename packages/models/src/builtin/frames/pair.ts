import type { SlotIndex } from '@vayl/memory';
import { MEDICATION, type Meaning, TODO } from '../assertion.ts';
import { type Mark, parseClause } from '../grammar/clause.ts';
import { withoutLeadIns, withoutMarkers } from '../grammar/markers.ts';
import { isNew, topicOf } from '../grammar/topic.ts';
import { eachSentence, sentences } from '../text/sentences.ts';
import { kindOf } from '../text/sorts.ts';
import { type Token, textOf, trimPunctuation } from '../text/token.ts';
import { TASK_LISTS } from '../words/verbs.ts';
import { valued } from './value.ts';

const PAIR = /^(?:[-*•] )?([^=:,;.!?]{1,60}?|[\w.-]{1,60})(?: ?(=) ?|: +)(\S.*)$/;
const COPULA = /^([^=:,;.!?]{1,60}?) (?:is|are) (?!not |no longer )(?:now )?(\S.*?)\.?$/;
const MOST_KEY_WORDS = 5;
const MOST_VALUE_WORDS = 12;

/** Reads `key: value` and `key = value`. A label before a whole clause is left to the grammar. */
export function pair(line: string, slots: SlotIndex): Meaning[] | undefined {
  const [, left = '', equals, right = ''] = PAIR.exec(line) ?? [];
  const marks = new Set<Mark>();
  const key = keyOf(left, marks);
  if (!key) return undefined;
  const topic = topicOf(key);
  const change = isNew(key) || marks.size > 0;
  const declared = slots.find(left) ?? slots.find(topic.attribute);
  if (declared?.verbatim) return exactly(key, right, slots);
  // A semicolon ends a line of code.
  if (equals)
    return right.endsWith(';')
      ? undefined
      : [
          {
            act: 'state',
            ...topic,
            attribute: topic.attribute || left,
            value: right.replace(/\.$/, ''),
            holds: 'one',
            change,
          },
        ];

  const [first, second] = eachSentence(right);
  const value = trimPunctuation(first?.tokens ?? []);
  if (value.length === 0 || second) return undefined;
  const label = textOf(key).toLowerCase();
  if (TASK_LISTS.has(label))
    return [{ act: 'state', entity: null, attribute: TODO, value: textOf(value), holds: 'many' }];
  if (label === 'done') return [{ act: 'done', phrase: textOf(value) }];
  const { subject, predicate, voice, marks: said } = parseClause(value, new Set());
  const verbal =
    (predicate.length > 1 && voice !== 'imperative' && !declared) || (said.size > 0 && predicate.length > 0);
  const measured =
    value[0]?.tag !== 'NUM' && value.some((token) => token.text === ',') && value.some((token) => token.tag === 'NUM');
  if (verbal || value.length > MOST_VALUE_WORDS || (measured && !declared && key.length === 1 && !key[0]?.known))
    return undefined;
  return valued(key, predicate.length > 0 ? value : subject)?.map((meaning) => ({ ...meaning, change }));
}

/** "The test command is npm test -- --run": all that follows a `verbatim` slot is its value, whatever it looks like. */
export function verbatim(line: string, slots: SlotIndex): Meaning[] | undefined {
  const [, left = '', right = ''] = (slots.all.length > 0 && COPULA.exec(line)) || [];
  const key = keyOf(left, new Set());
  return key && !right.includes('. ') ? exactly(key, right, slots) : undefined;
}

function keyOf(text: string, marks: Set<Mark>): Token[] | undefined {
  const key = withoutMarkers(withoutLeadIns(sentences(text)[0]?.tokens ?? [], marks), marks);
  const plain =
    !marks.has('hedge') &&
    !marks.has('supposing') &&
    !key.some((token) => ['PRON', 'AUX', 'SCONJ'].includes(token.tag));
  return plain && /[\p{L}\p{N}]/u.test(textOf(key)) && key.length <= MOST_KEY_WORDS ? key : undefined;
}

function exactly(key: Token[], value: string, slots: SlotIndex): Meaning[] | undefined {
  const whole = slots.find(textOf(key));
  const { entity, attribute } = topicOf(key);
  const declared = whole ?? slots.find(attribute);
  if (!declared?.verbatim) return undefined;
  // The comma in "metformin 500 mg, twice daily" parts no items.
  const parts = value.split(/, (?:and )?| and /);
  const listed = declared.multi && parts.every((part) => kindOf(part) === MEDICATION || !/[\d()]/.test(value));
  const holds = declared.multi ? 'many' : 'one';
  return (listed ? parts : [value]).map((item) => ({
    act: 'state',
    entity: whole ? null : entity,
    attribute: declared.name,
    value: item,
    holds,
  }));
}
