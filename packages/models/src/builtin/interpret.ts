import type { Instant, SlotIndex } from '@vayl/memory';
import type { Assertion, Circumstances, Meaning } from './assertion.ts';
import { attribute, fragment } from './frames/attribute.ts';
import { change } from './frames/change.ts';
import { ending } from './frames/ending.ts';
import { entityOf, type Frame, isSelf } from './frames/frame.ts';
import { preference } from './frames/preference.ts';
import { holder, namedRelation, relation } from './frames/relation.ts';
import { deed, task } from './frames/task.ts';
import { medication, usage } from './frames/usage.ts';
import { takeAdjuncts } from './grammar/adjuncts.ts';
import type { Clause } from './grammar/clause.ts';
import { isWord, textOf, trimPunctuation } from './text/token.ts';

/** In order: the first frame that fits a clause reads it. */
const FRAMES: Frame[] = [
  task,
  preference,
  change,
  ending,
  medication,
  namedRelation,
  usage,
  holder,
  attribute,
  relation,
  fragment,
];

const HEDGED = 0.6;

export interface Setting {
  now: Instant;
  speaker: string | null;
  slots: SlotIndex;
}

/** What one clause asserts. */
export function interpret(written: Clause, { now, speaker, slots }: Setting): Assertion[] {
  const { clause, old, oldWords, context, ...adjuncts } = takeAdjuncts(written, now);
  const { marks, subject } = clause;
  const meanings = meaningsOf(clause, slots);
  const person =
    isWord(subject[0], 'i') || isWord(subject[0], 'my')
      ? 'i'
      : isWord(subject[0], 'we') || isWord(subject[0], 'our')
        ? 'we'
        : 'unnamed';
  const said = textOf(trimPunctuation(written.tokens));

  return meanings.map((meaning): Assertion => {
    const named = meaning.entity === undefined ? entityOf(subject) : meaning.entity;
    const replaced = meaning.act === 'state' ? (meaning.old ?? old) : undefined;
    const circumstances: Circumstances = {
      ...adjuncts,
      ...(meaning.scope && { scope: meaning.scope }),
      ...(marks.has('hedge') && { confidence: HEDGED }),
      ...stanceOf(clause, meaning),
      entity: named ?? context ?? (person === 'i' ? speaker : null),
      person,
      also: marks.has('also'),
      said,
      statement: withoutOld(
        textOf(trimPunctuation(written.tokens.filter((token) => !oldWords.includes(token)))),
        replaced,
      ),
    };
    const changed =
      ['change', 'correction', 'begun'].some((mark) => marks.has(mark as never)) || adjuncts.from !== undefined;
    if (meaning.act === 'note') return { ...circumstances, act: 'note', change: changed || marks.has('ceased') };
    if (meaning.act !== 'state') return { ...meaning, ...circumstances };
    const denied = marks.has('negated') || marks.has('formerly');
    if (denied && !meaning.opposite) {
      const relation = meaning.attribute ?? meaning.fallback;
      const bygone = !marks.has('negated') && { past: { ...meaning, ...circumstances, stance: 'past' as const } };
      return {
        ...circumstances,
        ...bygone,
        act: 'end',
        phrase: meaning.value,
        valueOnly: true,
        ...(relation && { attribute: relation }),
      };
    }
    return {
      ...meaning,
      ...circumstances,
      change: meaning.change || changed || replaced !== undefined,
      ...(replaced && { old: replaced }),
    };
  });
}

function meaningsOf(clause: Clause, slots: SlotIndex): Meaning[] {
  const { marks, tense, subject, predicate } = clause;
  const note: Meaning[] = [{ act: 'note' }];
  // "We didn't switch" and "I haven't tried it" end nothing.
  if (
    marks.has('negated') &&
    tense !== 'present' &&
    !marks.has('ceased') &&
    !marks.has('formerly') &&
    !preference(clause, slots)
  )
    return note;
  if (marks.has('needed') && !isSelf(subject)) return note;
  for (const frame of FRAMES) {
    const meanings = frame(clause, slots);
    if (meanings) return meanings.filter((meaning) => meaning.act !== 'state' || meaning.value !== '');
  }
  if (marks.has('ceased') && predicate.length > 0) {
    const phrase = predicate.map((token, i) => (i === 0 ? token.verb : token.text)).join(' ');
    return [{ act: 'end', phrase, valueOnly: true }];
  }
  const did =
    (tense !== 'present' || marks.has('done')) && isSelf(subject) && !marks.has('negated') && !marks.has('formerly');
  return (did && predicate[0]?.verb !== 'be' && deed(clause)) || note;
}

function stanceOf({ marks }: Clause, meaning: Meaning): Pick<Circumstances, 'stance'> {
  if (marks.has('sarcasm')) return { stance: 'sarcasm' };
  if (marks.has('supposing') || marks.has('wished')) return { stance: 'hypothetical' };
  return marks.has('planned') && meaning.act !== 'note' ? { stance: 'planned' } : {};
}

/** Search must not find a fact by the value that it replaced. */
function withoutOld(statement: string, old: string | undefined): string {
  const at = old ? statement.indexOf(old) : -1;
  if (!old || at < 0) return statement;
  const before = statement.slice(0, at).replace(/(?:\b(?:from|off|off of|over) )?(?:the |our |my |an? )?$/i, '');
  return `${before}${statement.slice(at + old.length).trimStart()}`.trim();
}
