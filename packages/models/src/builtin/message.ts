import type { Assertion, Circumstances } from './assertion.ts';
import { pair, verbatim } from './frames/pair.ts';
import type { Clause, Mark } from './grammar/clause.ts';
import { clauses } from './grammar/clauses.ts';
import { withoutMarkers } from './grammar/markers.ts';
import { isChatter, isForeign, isQuestion, withoutReplies } from './grammar/noise.ts';
import { type Mentions, mentionsAfter, NO_MENTIONS, resolvePronouns } from './grammar/pronouns.ts';
import { interpret, type Setting } from './interpret.ts';
import { statementOf } from './statement.ts';
import { words } from './text/lexicon.ts';
import { type Sentence, sentences } from './text/sentences.ts';
import { isWord, type Token, trimPunctuation } from './text/token.ts';
import { THEIR, THIRD_PERSON } from './words/function-words.ts';

const CONDITIONS = words('if unless when whenever once');
/** Commas, semicolons and bars part the pairs of one line. */
const NEXT_PAIR = /[,;|.] (?=[\w ]{1,30}(?:: | ?= ?)\S)/;

/** What carries over from one sentence of a message to the next. */
interface Thread {
  mentions: Mentions;
  /** Whether a sentence such as "Correction." or "Scratch that." came just before. */
  correcting: boolean;
}

/** Everything that a message asserts, in order. */
export function assertionsOf(text: string, setting: Setting): Assertion[] {
  const found: Assertion[] = [];
  const thread: Thread = { mentions: NO_MENTIONS, correcting: false };
  // Splitting on a group leaves each fenced block at an odd position.
  const blocks = withoutReplies(text).split(/^(```.*\n[^`]*```)/m);
  for (const line of blocks.flatMap((block, i) => (i % 2 === 1 ? block : block.split('\n')))) {
    if (line.includes('\n')) {
      found.push({ ...plainly(line), act: 'note' });
      continue;
    }
    const pairs = readPairs(line, setting);
    if (pairs) for (const assertion of pairs) found.push(assertion);
    const all = pairs ? [] : sentences(line);
    all.forEach((sentence, i) => {
      const assertions = readSentence(sentence, thread, setting);
      found.push(
        ...(isSneer(all[i + 1]) ? assertions.map((said) => ({ ...said, stance: 'sarcasm' as const })) : assertions),
      );
    });
  }
  return found.map((assertion, i) => inheritOld(assertion, found.slice(Math.max(0, i - 2), i + 3)));
}

/** In "We dropped Redux. We use Zustand now" one clause names the old value of the other. */
function inheritOld(assertion: Assertion, near: Assertion[]): Assertion {
  if (assertion.act !== 'state' || assertion.old || assertion.also || assertion.attribute !== null) return assertion;
  const end = near.find((other) => other.act === 'end' && other.entity === assertion.entity && !other.stance);
  return end?.act === 'end' ? { ...assertion, old: end.phrase, change: true } : assertion;
}

/** "Yeah right." takes back the sentence before it. */
function isSneer(sentence: Sentence | undefined): boolean {
  const marks = new Set<Mark>();
  return !!sentence && trimPunctuation(withoutMarkers(sentence.tokens, marks)).length === 0 && marks.has('sarcasm');
}

function plainly(text: string): Circumstances {
  return { entity: null, person: 'unnamed', statement: text, said: text, also: false };
}

function readPairs(line: string, { slots }: Setting): Assertion[] | undefined {
  if (line.trimEnd().endsWith('?')) return undefined;
  const found: Assertion[] = [];
  for (const part of line.split(NEXT_PAIR)) {
    const meanings = pair(part.trim(), slots) ?? verbatim(part.trim(), slots);
    if (!meanings) return undefined;
    const states = meanings.filter((meaning) => meaning.act === 'state');
    for (const meaning of meanings) {
      const statement = meaning.act === 'state' ? statementOf(part.trim(), meaning, states) : part.trim();
      found.push({ ...plainly(part.trim()), ...meaning, statement, entity: meaning.entity ?? null });
    }
  }
  return found;
}

function readSentence(sentence: Sentence, thread: Thread, setting: Setting): Assertion[] {
  const { text, tokens } = sentence;
  const whole: Assertion = { ...plainly(text), act: 'note' };
  if (tokens.length === 0) return [whole];
  if (isQuestion(sentence)) return [];
  if (isForeign(tokens)) return [whole];
  const parsed = clauses(tokens);
  if (thread.correcting) parsed[0]?.marks.add('correction');
  thread.correcting = parsed.length === 0 && /^(?:correction|update|scratch|wait|oops|sorry)/i.test(text);
  if (isChatter(tokens) && !parsed.some((clause) => clause.predicate.some((token) => isWord(token, THIRD_PERSON))))
    return [];

  // What is said under a condition is a rule or a daydream, and not how things stand.
  const inverted = isWord(tokens[0], 'should') && parsed.length > 1;
  if (
    inverted ||
    tokens.some((token) => isWord(token, 'if')) ||
    parsed.some((clause) => isWord(clause.tokens[0], CONDITIONS))
  ) {
    const unreal = parsed.some(({ marks }) => marks.has('supposing')) || tokens.some((token) => isWord(token, 'would'));
    return [unreal ? { ...whole, stance: 'hypothetical' } : whole];
  }
  const found = parsed.reduce(
    (before: Assertion[], clause, i) => readClause(before, clause, i > 0, thread, setting),
    [],
  );
  return asOneNote(found, text);
}

function readClause(
  before: Assertion[],
  written: Clause,
  sameSentence: boolean,
  thread: Thread,
  setting: Setting,
): Assertion[] {
  const clause = resolvePronouns(written, thread.mentions, sameSentence);
  const assertions = interpret(clause, setting);
  const [first] = assertions;
  thread.mentions = mentionsAfter(thread.mentions, clause, valueIn(first));
  if (first?.act !== 'note' || first.stance) return [...before, ...assertions];
  const asides = assertions.slice(1);
  if (isChatter(written.tokens)) return [...before, ...asides];
  // A comment that says nothing without the fact before it is kept with that fact, and retired with it.
  const last = before.findLast(({ act }) => act !== 'done');
  if (last?.act !== 'state' || !leansBack(written)) return [...before, ...assertions];
  last.statement += `, ${first.said}`;
  return [...before, ...asides];
}

function leansBack({ subject }: Clause): boolean {
  return (subject.length === 1 && isWord(subject[0], THIRD_PERSON)) || isWord(subject[0], THEIR);
}

function valueIn(assertion: Assertion | undefined): Token[] {
  const named =
    assertion?.act === 'state' ? assertion.value : assertion && 'phrase' in assertion ? assertion.phrase : '';
  return named ? (sentences(`the ${named}`)[0]?.tokens.slice(1) ?? []) : [];
}

/** When nothing in a sentence gives a value, whatever is kept of it is the whole sentence. */
function asOneNote(found: Assertion[], text: string): Assertion[] {
  if (found.some(({ act }) => act === 'state')) return found;
  const change = found.some((assertion) => assertion.act === 'note' && assertion.change);
  return found.map((assertion) => ({ ...assertion, ...(assertion.act === 'note' && { change }), said: text }));
}
