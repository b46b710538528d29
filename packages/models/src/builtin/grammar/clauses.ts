import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf } from '../text/sorts.ts';
import { isWord, type Token, textOf, trimPunctuation } from '../text/token.ts';
import { CONTRASTS } from '../words/discourse.ts';
import { AUXILIARIES, RELATIVES, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import { MONTHS } from '../words/time.ts';
import { RELATIONS } from '../words/verbs.ts';
import { type Clause, type Mark, parseClause } from './clause.ts';
import { formOf } from './main-verb.ts';
import { withoutLeadIns, withoutMarkers } from './markers.ts';
import { isSpecific } from './phrases.ts';
import { type Segment, segments } from './segments.ts';
import { timePhrases } from './time.ts';

type Draft = Pick<Clause, 'tokens' | 'fronted' | 'marks' | 'labelled'>;

/** What holds for the rest of a sentence once it has been said. */
const LASTING: Mark[] = ['supposing', 'sarcasm'];
const WEAK_JOINERS = words(', and +');
const LABEL_ENDS = words(': - – — --');

/** Splits a sentence into clauses. A phrase with no verb of its own stays with its neighbour. */
export function clauses(sentence: Token[]): Clause[] {
  const drafts: Draft[] = [];
  let waiting: Segment[] = [];
  let marks = new Set<Mark>();
  const all = segments(sentence);

  for (const segment of all) {
    const last = waiting.length === 0 ? drafts.at(-1) : undefined;
    const found = new Set<Mark>();
    const tokens = withoutLeadIns(segment.tokens, found);
    const probe = parseClause(tokens, new Set());
    const empty = probe.subject.length + probe.predicate.length === 0;
    const shared = last && probe.predicate.length === 0 ? sharedVerb(last.tokens, segment) : undefined;
    if (last && shared) {
      drafts.push({ ...last, tokens: [...shared, ...tokens], marks: new Set(last.marks) });
      continue;
    }
    const listed = all.slice(all.indexOf(segment)).some(({ joiners }) => isWord(joiners.at(-1), 'and'));
    // "Dropped the old one, on Linear now" tells of two things.
    const turns =
      found.has('correction') ||
      (probe.marks.has('change') && isWord(segment.joiners[0], ',') && isWord(tokens[0], 'on'));
    if (last && !empty && !turns && continues(segment, probe, listed)) {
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
    const draft = withWaiting(waiting, own, probe);
    const remarks = draft.labelled ? [] : draft.fronted.filter(standsAlone);
    drafts.push(...remarks.map((tokens) => ({ tokens, fronted: [], labelled: false, marks: new Set(marks) })));
    drafts.push({ ...draft, marks });
    // In "sorry, I misread it, it's Friday" the correction is yet to come.
    const owning = marks.has('correction') && isWord(probe.subject[0], 'i') && !isSpecific(tokens);
    marks = new Set(owning ? ['correction'] : LASTING.filter((mark) => marks.has(mark)));
    waiting = [];
  }
  drafts.push(...fragments(waiting).map((draft) => ({ ...draft, marks: new Set(marks) })));
  return drafts.map(({ tokens, marks, fronted, labelled }) => parseClause(tokens, marks, fronted, labelled));
}

/** A phrase before a clause that sets no time or scene for it has something of its own to say. */
function standsAlone(phrase: Token[]): boolean {
  const sets = ['ADP', 'SCONJ'].includes(phrase[0]?.tag ?? '') || timePhrases(phrase)[0]?.start === 0;
  return phrase.length > 2 && !sets && !CONTRASTS.at(phrase) && isSpecific(phrase);
}

function whole(segment: Segment): Token[] {
  return [...segment.joiners, ...segment.tokens];
}

/** The subject and verb that the second pair of "moved logs to S3 and metrics to Loki" leaves out. */
function sharedVerb(before: Token[], { joiners, tokens }: Segment): Token[] | undefined {
  const link = tokens.findIndex((token) => token.tag === 'ADP' && token.word !== 'of');
  if (link < 1 || link === tokens.length - 1 || !joiners.every((joiner) => isWord(joiner, WEAK_JOINERS)))
    return undefined;
  const [verb, ...rest] = parseClause(before, new Set()).predicate;
  const parallel = rest.findIndex((token) => token.word === tokens[link]?.word) > 0 && verb?.verb !== 'be';
  return verb && parallel && before.includes(verb) ? before.slice(0, before.indexOf(verb) + 1) : undefined;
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
    const paired = isWord(subject[0], 'i') && left?.tokens.length === 1 && isWord(joiner, 'and');
    const joined = isWord(subject[0], SUBJECT_PRONOUNS) ? paired : isWord(joiner, 'and') || names || apposed;
    if (!joined) break;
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
