import { kindOf, shapesOf } from '../matching/sorts.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token, textOf, trimPunctuation } from '../text/token.ts';
import { ASSERTING, CONTRASTS, JOINERS } from '../words/discourse.ts';
import { AUXILIARIES, COPULAS, NEGATIONS, RELATIVES, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import { MONTHS } from '../words/time.ts';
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
    const listed = all.slice(all.indexOf(segment)).some(({ joiners }) => isWord(joiners.at(-1), 'and'));
    if (last && !empty && continues(segment, probe, listed)) {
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
  drafts.push(...fragments(waiting).map((draft) => ({ ...draft, marks: new Set(marks) })));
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
    if (
      !(isWord(joiner, 'and') || names || apposed) ||
      (isWord(subject[0], SUBJECT_PRONOUNS) &&
        !(isWord(subject[0], 'i') && left?.tokens.length === 1 && isWord(joiner, 'and')))
    )
      break;
  }
  const [first, ...others] = parts.slice(start);
  return {
    tokens: trimPunctuation([...(first?.tokens ?? []), ...others.flatMap(whole)]),
    fronted: parts.slice(0, start).map((segment) => segment.tokens),
    labelled: isWord(first?.joiners.at(-1), LABEL_ENDS),
  };
}

/** Phrases with no verb are one fragment, except that each measurement is its own: "Acme: budget 50k, seats 40". */
function fragments(waiting: Segment[]): Omit<Draft, 'marks'>[] {
  const [first, second] = waiting;
  const labelled = isWord(second?.joiners.at(-1), LABEL_ENDS) && isMeasurement(second?.tokens ?? []);
  const fronted = labelled && first ? [first.tokens] : [];
  const found: Omit<Draft, 'marks'>[] = [];
  for (const segment of waiting.slice(fronted.length)) {
    const last = found.at(-1);
    if (last && !isMeasurement(segment.tokens)) last.tokens.push(...whole(segment));
    else found.push({ tokens: [...segment.tokens], fronted, labelled });
  }
  return found;
}

/** A noun and then a number, as in "pulse 72". */
function isMeasurement(tokens: Token[]): boolean {
  const number = tokens.findIndex((token) => token.tag === 'NUM');
  const head = tokens.slice(0, number);
  return (
    number > 0 &&
    head.every((token) => !['ADP', 'DET', 'PART'].includes(token.tag)) &&
    !kindOf(textOf(tokens)) &&
    shapesOf(textOf(head.slice(0, 1))).length === 0 &&
    !MONTHS.has(head[0]?.word ?? '')
  );
}

/** A phrase that adds to the value before it: "Leeds", "twice daily", "not Friday", "in the morning". */
function isTrailer(tokens: Token[]): boolean {
  const [first] = tokens;
  if (tokens.length === 1 || first?.tag === 'ADP' || first?.tag === 'NUM' || CONTRASTS.at(tokens)) return true;
  return (
    tokens.every((token) => token.name || ['ADP', 'NUM'].includes(token.tag)) ||
    (!isMeasurement(tokens) && shapesOf(textOf(tokens)).length > 0)
  );
}

/** Whether a segment goes on with the clause before it, as an item of a list or a relative clause does. */
function continues({ joiners }: Segment, { subject, predicate, voice, marks }: Clause, listed: boolean): boolean {
  const weak = joiners.every((joiner) => isWord(joiner, WEAK_JOINERS));
  const [verb, next] = predicate;
  if (!verb) return isWord(joiners.at(-1), ':') || (weak && listed && !isMeasurement(subject)) || isTrailer(subject);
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
