import type { Assertion, Circumstances } from './assertion.ts';
import { pair } from './frames/pair.ts';
import type { Clause } from './grammar/clause.ts';
import { clauses } from './grammar/clauses.ts';
import { isChatter, isForeign, isQuestion, withoutReplies } from './grammar/noise.ts';
import { type Mentions, resolvePronouns } from './grammar/pronouns.ts';
import { interpret, type Setting } from './interpret.ts';
import { words } from './text/lexicon.ts';
import { type Sentence, sentences } from './text/sentences.ts';
import { isWord, type Token } from './text/token.ts';
import { THEIR, THIRD_PERSON } from './words/function-words.ts';

const CONDITIONS = words('if unless when whenever');
/** Commas, semicolons and bars part the pairs of one line. */
const NEXT_PAIR = /[,;|.] (?=[\w ]{1,30}(?:: | ?= ?)\S)/;

/** Everything that a message asserts, in order. */
export function assertionsOf(text: string, setting: Setting): Assertion[] {
  const found: Assertion[] = [];
  const thread: { before?: Mentions } = {};
  for (const line of withoutReplies(text).split('\n')) {
    const pairs = readPairs(line, setting);
    found.push(...(pairs ?? sentences(line).flatMap((sentence) => readSentence(sentence, thread, setting))));
  }
  return found.map((assertion, i) => {
    // In "We dropped Redux. We use Zustand now" the first clause names the old value of the second.
    const before = found[i - 1];
    const succeeds =
      assertion.act === 'state' &&
      !assertion.old &&
      !assertion.also &&
      before?.act === 'end' &&
      before.entity === assertion.entity;
    return succeeds && assertion.attribute === null ? { ...assertion, old: before.phrase, change: true } : assertion;
  });
}

function plainly(text: string): Circumstances {
  return { entity: null, person: 'unnamed', statement: text, said: text, also: false };
}

function readPairs(line: string, { slots }: Setting): Assertion[] | undefined {
  if (line.trimEnd().endsWith('?')) return undefined;
  const parts = line.split(NEXT_PAIR);
  const meanings = parts.map((part) => pair(part, slots));
  if (meanings.some((meaning) => !meaning)) return undefined;
  return parts.flatMap((part, i) =>
    (meanings[i] ?? []).map((meaning) => ({ ...plainly(part.trim()), ...meaning, entity: meaning.entity ?? null })),
  );
}

function readSentence(sentence: Sentence, thread: { before?: Mentions }, setting: Setting): Assertion[] {
  const { text, tokens } = sentence;
  const whole: Assertion = { ...plainly(text), act: 'note' };
  if (tokens.length === 0) return [whole];
  if (isQuestion(sentence) || isChatter(tokens)) return [];
  if (isForeign(tokens)) return [whole];

  const parsed = clauses(tokens);
  if (parsed.some((clause) => isWord(clause.tokens[0], CONDITIONS)) || tokens.some((token) => isWord(token, 'if'))) {
    const unreal = parsed.some(({ marks }) => marks.has('supposing')) || tokens.some((token) => isWord(token, 'would'));
    return [unreal ? { ...whole, stance: 'hypothetical' } : whole];
  }
  const found: Assertion[] = [];
  parsed.forEach((written, i) => {
    if (isChatter(written.tokens)) return;
    const clause = resolvePronouns(written, thread.before, i > 0);
    const assertions = interpret(clause, setting);
    const [first] = assertions;
    const last = found.at(-1);
    thread.before = mentionsOf(clause, assertions, thread.before);
    const unplaced = first?.act === 'note' && !first.stance;
    if (unplaced && last?.act === 'state' && leansBack(written)) last.statement += `, ${first.said}`;
    else found.push(...assertions);
  });
  const [first] = found;
  if (first && found.every(({ act, stance }) => act === 'note' && stance === first.stance)) {
    const change = found.some((assertion) => assertion.act === 'note' && assertion.change);
    return [{ ...first, act: 'note', change, said: text, statement: text }];
  }
  return found.length === 1 && first ? [{ ...first, said: text }] : found;
}

/** Whether a clause says nothing without the one before it, and so should be retired with it. */
function leansBack({ subject }: Clause): boolean {
  return (subject.length === 1 && isWord(subject[0], THIRD_PERSON)) || isWord(subject[0], THEIR);
}

function mentionsOf(clause: Clause, assertions: Assertion[], before: Mentions | undefined): Mentions {
  const last = assertions.at(-1);
  const named = last?.act === 'state' ? last.value : last?.act === 'end' || last?.act === 'done' ? last.phrase : '';
  const object: Token[] = named ? (sentences(`the ${named}`)[0]?.tokens.slice(1) ?? []) : (before?.object ?? []);
  const vague = clause.subject.length === 1 && isWord(clause.subject[0], THIRD_PERSON);
  return { subject: vague ? (before?.subject ?? []) : clause.subject, object, tense: clause.tense };
}
