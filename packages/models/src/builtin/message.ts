import type { Assertion, Circumstances, Meaning } from './assertion.ts';
import { pair, verbatim } from './frames/pair.ts';
import type { Clause, Mark } from './grammar/clause.ts';
import { clauses } from './grammar/clauses.ts';
import { withoutMarkers } from './grammar/markers.ts';
import { isChatter, isForeign, telling } from './grammar/noise.ts';
import { isSpecific } from './grammar/phrases.ts';
import { type Mentions, mentionsAfter, NO_MENTIONS, resolvePronouns } from './grammar/pronouns.ts';
import { interpret, type Setting } from './interpret.ts';
import { statementOf } from './statement.ts';
import { words } from './text/lexicon.ts';
import { withoutReplies } from './text/replies.ts';
import { eachSentence, type Sentence, sentences } from './text/sentences.ts';
import { kindOf } from './text/sorts.ts';
import { isWord, type Token, textOf, trimPunctuation } from './text/token.ts';
import { LEAD_INS } from './words/discourse.ts';
import { THEIR, THIRD_PERSON } from './words/function-words.ts';

const CONDITIONS = words('if unless when whenever once');
/** What a commit message begins with, which names no slot. */
const COMMIT_TYPE = /^(?:(?:feat|chore|refactor|perf)|(?:feat|chore|refactor|perf|fix|build|ci)\([\w-]{1,30}\))!?: /;
const UNDOING =
  /\b(?:it|them) (?:again|back (?:on|up|in))\b|\bre-?(?:start|open|install|enabl|add|creat)ed (?:it|them)\b/i;
const FENCED = /^(```.*\n[^`]*```)/m;
/** Commas, semicolons and bars part the pairs of one line. */
const NEXT_PAIR = /[,;|.] (?=[\w ]{1,30}(?:: | ?= ?)\S)/;

/** What carries over from one sentence of a message to the next. */
interface Thread {
  mentions: Mentions;
  /** Whether a sentence such as "Correction." or "Scratch that." came just before. */
  correcting: boolean;
}

/** Everything that a message asserts, a sentence at a time. */
export function* assertionsOf(text: string, setting: Setting): Generator<Assertion[]> {
  const thread: Thread = { mentions: NO_MENTIONS, correcting: false };
  // Splitting on a group leaves each block of code at an odd position.
  for (const [i, block] of withoutReplies(text).split(FENCED).entries()) {
    if (i % 2 === 1) yield [{ ...plainly(block), act: 'note' }];
    else for (const line of block.split('\n')) yield* readLine(line.trim().replace(COMMIT_TYPE, ''), thread, setting);
  }
}

function* readLine(line: string, thread: Thread, setting: Setting): Generator<Assertion[]> {
  const pairs = line === '' ? [] : readPairs(line, setting);
  if (pairs) return yield pairs;
  let before: Assertion[] = [];
  for (const sentence of eachSentence(line)) {
    yield before.length > 0 && isSneer(sentence) ? before.map((said) => ({ ...said, stance: 'sarcasm' })) : before;
    before = readSentence(sentence, thread, setting);
  }
  yield before;
}

/** "Yeah right." takes back the sentence before it. */
function isSneer(sentence: Sentence): boolean {
  const marks = new Set<Mark>();
  return trimPunctuation(withoutMarkers(sentence.tokens, marks)).length === 0 && marks.has('sarcasm');
}

function plainly(text: string): Circumstances {
  return { entity: null, person: 'unnamed', statement: text, said: text, also: false };
}

function readPairs(line: string, { slots }: Setting): Assertion[] | undefined {
  if (line.endsWith('?')) return undefined;
  const found: Assertion[] = [];
  for (const part of line.split(NEXT_PAIR)) {
    const meanings = pair(part.trim(), slots) ?? verbatim(part.trim(), slots);
    const idle = (meaning: Meaning): boolean =>
      meaning.act === 'state' &&
      !kindOf(meaning.value) &&
      isChatter(sentences(part.replace(/[:=]/, ' '))[0]?.tokens ?? []);
    if (!meanings || (!part.includes('=') && meanings.every(idle))) return undefined;
    const states = meanings.filter((meaning) => meaning.act === 'state');
    for (const meaning of meanings) {
      const statement = meaning.act === 'state' ? statementOf(part.trim(), meaning, states) : part.trim();
      found.push({ ...plainly(part.trim()), ...meaning, statement, entity: meaning.entity ?? null });
    }
  }
  return found;
}

function readSentence(sentence: Sentence, thread: Thread, setting: Setting): Assertion[] {
  const told = sentence.tokens.length > 0 ? telling(sentence) : sentence;
  if (!told) return [];
  const { text, tokens } = told;
  const whole: Assertion = { ...plainly(text), act: 'note' };
  if (tokens.length === 0) return [whole];

  // A question mark before a statement, as in clinical notes, queries all of it.
  if (isForeign(tokens) || isWord(tokens[0], '?')) return [whole];
  const parsed = clauses(tokens);
  if (thread.correcting) parsed[0]?.marks.add('correction');
  const lead = parsed.length === 0 ? LEAD_INS.at(tokens)?.meaning : undefined;
  const apology =
    parsed.length === 1 &&
    parsed[0]?.marks.has('correction') &&
    parsed[0].predicate.length === 0 &&
    !isSpecific(tokens) &&
    !thread.correcting;
  thread.correcting = lead === 'correction' || lead === 'change' || apology === true;
  // With no comma, there is no telling where "speaking of…" ends.
  if (lead === 'topic' && tokens.length > 4) return [whole];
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
  // "Uninstalled Docker and reinstalled it" ends nothing.
  if (UNDOING.test(text) && found.some(({ act }) => act === 'end') && !found.some(({ act }) => act === 'state'))
    return [whole];
  return asOneNote(found, text).map((assertion) => ({ ...assertion, sentence: text }));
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
  // In "Acme called, the budget is now 50k" the budget is found by Acme's name too.
  const whose = before.findLast(({ act }) => act === 'note')?.entity ?? '';
  if (first?.act === 'state' && !first.entity && first.person !== 'i' && /^\p{Lu}/u.test(whose))
    first.statement = `${whose}: ${first.statement}`;
  if (first?.act !== 'note' || first.stance) return [...before, ...assertions];
  const asides = assertions.slice(1);
  // A note is read alone, so it needs the subject that its clause left out.
  if (written.subject.length === 0 && clause.subject.length > 0) first.said = `${textOf(clause.subject)} ${first.said}`;
  if (isChatter(written.tokens)) return [...before, ...asides];
  // A comment that says nothing without the fact before it is kept with that fact, and retired with it.
  const last = before.findLast(({ act }) => act !== 'done');
  if (last?.act !== 'state' || !leansBack(written)) return [...before, ...assertions];
  last.statement += `, ${first.said}`;
  return [...before, ...asides];
}

function leansBack({ subject, tokens }: Clause): boolean {
  if (tokens.some((token) => token.name)) return false;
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
