import type { SlotIndex } from '@vayl/memory';
import { type Meaning, TODO } from '../assertion.ts';
import { parseClause } from '../grammar/clause.ts';
import { withoutLeadIns, withoutMarkers } from '../grammar/markers.ts';
import { isNew, topicOf } from '../grammar/topic.ts';
import { sentences } from '../text/sentences.ts';
import { isWord, textOf, trimPunctuation } from '../text/token.ts';
import { TASK_LISTS } from '../words/verbs.ts';
import { valued } from './attribute.ts';

const PAIR = /^(?:[-*•] )?([^=:,;.!?]{1,60}?|[\w.-]{1,60})(?:\s*(=)\s*|:\s+)(\S.*)$/;
const MOST_KEY_WORDS = 5;

/** Reads `key: value` and `key = value`. A label before a whole clause is left to the grammar. */
export function pair(line: string, slots: SlotIndex): Meaning[] | undefined {
  const [, left = '', equals, right = ''] = PAIR.exec(line.trim()) ?? [];
  const marks = new Set<never>();
  const key = withoutMarkers(withoutLeadIns(sentences(left)[0]?.tokens ?? [], marks), marks);
  if (key.length === 0 || key.length > MOST_KEY_WORDS || key.some((token) => ['PRON', 'AUX'].includes(token.tag)))
    return undefined;
  const topic = topicOf(key);
  const declared = slots.find(left) ?? slots.find(topic.attribute);
  if (declared?.verbatim) {
    const entity = slots.find(left) ? null : topic.entity;
    return [{ act: 'state', entity, attribute: declared.name, value: right, holds: declared.multi ? 'many' : 'one' }];
  }
  const [first, second] = sentences(right);
  if (!first || first.tokens.length === 0 || (second && !equals)) return undefined;
  const value = trimPunctuation(first.tokens);
  if (key.length === 1 && (isWord(key[0], TASK_LISTS) || TASK_LISTS.has(left.toLowerCase()))) {
    return [{ act: 'state', entity: null, attribute: TODO, value: textOf(value), holds: 'many' }];
  }
  if (key.length === 1 && key[0]?.word === 'done') return [{ act: 'done', phrase: textOf(value) }];
  if (equals && right.endsWith(';')) return undefined;
  if (equals && !declared)
    return [
      {
        act: 'state',
        ...topic,
        attribute: topic.attribute || left,
        value: right.replace(/[.;]$/, ''),
        holds: 'one',
        change: isNew(key) || marks.size > 0,
      },
    ];
  const clause = parseClause(value, new Set());
  const verbal = clause.predicate.length > 1 && (clause.subject.length > 0 || clause.voice !== 'imperative');
  if ((verbal && !declared) || (clause.marks.size > 0 && clause.predicate.length > 0) || value.length > 12)
    return undefined;
  return valued(key, clause.predicate.length > 0 ? value : clause.subject);
}
