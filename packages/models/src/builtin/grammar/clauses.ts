import { words } from '../text/lexicon.ts';
import { isWord, type Token, trimPunctuation } from '../text/token.ts';
import { ASSERTING, JOINERS } from '../words/discourse.ts';
import { AUXILIARIES, COPULAS, NEGATIONS, RELATIVES, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import { RELATIONS, REPORTING } from '../words/verbs.ts';
import { type Clause, type Mark, parseClause } from './clause.ts';
import { formOf } from './main-verb.ts';
import { withoutLeadIns, withoutMarkers } from './markers.ts';

/** The words between two joiners, with the joiners before them. */
interface Segment {
  joiners: Token[];
  tokens: Token[];
}

type Draft = Pick<Clause, 'tokens' | 'fronted' | 'marks' | 'labelled'>;

/** What holds for the rest of a sentence once it has been said. */
const LASTING: Mark[] = ['supposing', 'sarcasm'];
const WEAK_JOINERS = words(', and +');
const LABEL_ENDS = words(': - – — --');
const RECALLING = words('remind remember realize realise');

/** Splits a sentence into clauses. A phrase with no verb of its own stays with its neighbour. */
export function clauses(sentence: Token[]): Clause[] {
  const drafts: Draft[] = [];
  let waiting: Segment[] = [];
  let marks = new Set<Mark>();
  const all = segments(sentence).filter((segment) => segment.tokens.length > 0);

  for (const segment of all) {
    const last = waiting.length === 0 ? drafts.at(-1) : undefined;
    const found = new Set<Mark>();
    const tokens = withoutLeadIns(segment.tokens, found);
    const probe = parseClause(tokens, new Set());
    const empty = probe.subject.length + probe.predicate.length === 0;
    if (last && !empty && continues(segment, probe)) {
      last.tokens.push(...whole(segment));
      continue;
    }
    if (empty) withoutMarkers(tokens, found);
    for (const mark of found) (empty && last && segment === all.at(-1) ? last.marks : marks).add(mark);
    if (empty) continue;
    const own = { joiners: segment.joiners, tokens };
    if (probe.predicate.length === 0) {
      waiting.push(own);
      continue;
    }
    drafts.push({ ...withWaiting(waiting, own, probe), marks });
    marks = new Set(LASTING.filter((mark) => marks.has(mark)));
    waiting = [];
  }
  const [first, ...others] = waiting;
  if (first) drafts.push({ tokens: [...first.tokens, ...others.flatMap(whole)], fronted: [], labelled: false, marks });
  return drafts.map(({ tokens, marks, fronted, labelled }) => parseClause(tokens, marks, fronted, labelled));
}

function whole(segment: Segment): Token[] {
  return [...segment.joiners, ...segment.tokens];
}

/** Phrases before a clause are part of its subject ("Tom and Ana", "my sister, Ana,") or are set off from it. */
function withWaiting(waiting: Segment[], own: Segment, { subject, predicate }: Clause): Omit<Draft, 'marks'> {
  const parts = [...waiting, own];
  let start = waiting.length;
  for (; start > 0; start--) {
    const [left, right] = [parts[start - 1], parts[start]];
    const joiner = right?.joiners.at(-1);
    const names =
      left?.tokens.at(-1)?.name && right?.tokens[0]?.name && left.tokens[0]?.tag !== 'ADP' && !isWord(joiner, ':');
    const apposed = subject.length === 0 && isWord(joiner, ',') && waiting.length > 1 && predicate.length > 1;
    if (!(isWord(joiner, 'and') || names || apposed) || isWord(subject[0], SUBJECT_PRONOUNS)) break;
  }
  const [first, ...others] = parts.slice(start);
  return {
    tokens: trimPunctuation([...(first?.tokens ?? []), ...others.flatMap(whole)]),
    fronted: parts.slice(0, start).map((segment) => segment.tokens),
    labelled: isWord(first?.joiners.at(-1), LABEL_ENDS),
  };
}

/** Whether a segment goes on with the clause before it, as an item of a list or a relative clause does. */
function continues({ joiners }: Segment, { subject, predicate, voice, marks }: Clause): boolean {
  const weak = joiners.every((joiner) => isWord(joiner, WEAK_JOINERS));
  const [verb, next] = predicate;
  if (!verb) return weak || isWord(joiners.at(-1), ':') || subject.length < 3;
  if (isWord(subject[0], RELATIVES) && !isWord(subject[0], 'that')) return true;
  if (!weak || isWord(subject[0], SUBJECT_PRONOUNS) || isWord(verb, AUXILIARIES) || marks.size > 0) return false;
  if (!next) return true;
  if (subject.length > 0 || voice === 'active') return false;
  return verb.tag !== 'VERB' && next.tag !== 'DET' && !RELATIONS.at(predicate) && formOf(verb) !== 'ing';
}

function segments(sentence: Token[]): Segment[] {
  const found: Segment[] = [{ joiners: [], tokens: [] }];
  sentence.forEach((token, at) => {
    const current = found.at(-1) ?? { joiners: [], tokens: [] };
    if (joins(sentence, at)) {
      if (current.tokens.length > 0) found.push({ joiners: [token], tokens: [] });
      else current.joiners.push(token);
    } else if (onlyIntroduces(current.tokens, sentence, at)) current.tokens = isWord(token, 'that') ? [] : [token];
    else if (runsOn(current.tokens, sentence, at))
      found.push({ joiners: [{ ...token, text: '', word: ';' }], tokens: [token] });
    else current.tokens.push(token);
  });
  return found;
}

function joins(sentence: Token[], at: number): boolean {
  const [before, token, next] = [sentence[at - 1], sentence[at], sentence[at + 1]];
  if (isWord(token, 'that')) return isWord(before, 'now') && (next?.tag === 'PRON' || next?.tag === 'DET');
  if (!isWord(token, JOINERS)) return false;
  if (isWord(token, 'so'))
    return !['ADJ', 'ADV'].includes(next?.tag ?? '') || (!isWord(before, COPULAS) && before?.tag === 'PUNCT');
  if (isWord(token, 'since') || isWord(token, 'while')) return isWord(next, SUBJECT_PRONOUNS);
  return !isWord(token, 'plus') || !before || before.tag === 'PUNCT';
}

/** "It reminds me that…" and "just saw that…" assert what follows, and say nothing themselves. */
function onlyIntroduces(before: Token[], sentence: Token[], at: number): boolean {
  const token = sentence[at];
  const speaker = isWord(token, 'i') || isWord(token, 'we');
  if ((!speaker && !isWord(token, 'that')) || before.some((word) => isWord(word, NEGATIONS))) return false;
  if (speaker && isWord(before.at(-1), ASSERTING) && before.some((word) => RECALLING.has(word.verb ?? ''))) return true;
  const told = before.findIndex((word) => REPORTING.has(word.verb ?? '') && word.tag === 'VERB');
  const firstHand = told >= 0 && (isWord(before[0], 'i') || before.slice(0, told).every((word) => word.tag === 'ADV'));
  return (
    firstHand &&
    (speaker
      ? told === before.length - 1
      : sentence.slice(at + 2).some((word) => word.tag === 'AUX' || word.tag === 'VERB'))
  );
}

/** Chat leaves out the comma in "dropped jest we use vitest now". In "the db we use is…" there was none to leave. */
function runsOn(before: Token[], sentence: Token[], at: number): boolean {
  if ((!isWord(sentence[at], 'we') && !isWord(sentence[at], 'i')) || before.length < 2) return false;
  if (!['NOUN', 'PROPN', 'NUM', 'ADV'].includes(before.at(-1)?.tag ?? '') || before.at(-2)?.tag === 'DET') return false;
  const end = sentence.findIndex((_, i) => i > at && joins(sentence, i));
  const [left, right] = [before, sentence.slice(at, end < 0 ? undefined : end)].map((part) =>
    parseClause(withoutLeadIns(part, new Set()), new Set()),
  );
  return (
    [left, right].every((clause) => clause && clause.predicate.length > 1) && right?.predicate.at(-1)?.tag !== 'ADP'
  );
}
