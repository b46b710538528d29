import { isWord, type Token, trimPunctuation } from '../text/token.ts';
import { ASSERTING, JOINERS } from '../words/discourse.ts';
import { AUXILIARIES, COPULAS, RELATIVES, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import { REPORTING } from '../words/verbs.ts';
import { type Clause, type Mark, parseClause } from './clause.ts';
import { formOf } from './main-verb.ts';
import { withoutLeadIns, withoutMarkers } from './markers.ts';

/** The words between two joiners, with the joiners before them. */
interface Segment {
  joiners: Token[];
  tokens: Token[];
}

interface Draft {
  tokens: Token[];
  fronted: Token[][];
  marks: Set<Mark>;
  labelled: boolean;
}

/** What holds for the rest of a sentence once it has been said. */
const LASTING: Mark[] = ['supposing', 'sarcasm'];

/** Splits a sentence into clauses. A phrase with no verb of its own stays with its neighbour. */
export function clauses(sentence: Token[]): Clause[] {
  const drafts: Draft[] = [];
  let pending: Segment[] = [];
  let marks = new Set<Mark>();
  const open = (tokens: Token[], labelled: boolean): void => {
    const joined = pending.findLastIndex((segment) => !isWord(segment.joiners.at(-1), 'and'));
    const subject = pending.length > 0 && isWord(tokens[0], 'and') ? pending.splice(Math.max(0, joined)) : [];
    const own = trimPunctuation([...subject.flatMap(whole), ...tokens]);
    drafts.push({ tokens: own, fronted: pending.map((segment) => segment.tokens), marks, labelled });
    marks = new Set(LASTING.filter((mark) => marks.has(mark)));
    pending = [];
  };

  for (const segment of segments(sentence)) {
    const last = pending.length === 0 ? drafts.at(-1) : undefined;
    const hard = segment.joiners.some(
      (joiner) => !isWord(joiner, ',') && joiner.tag !== 'CCONJ' && joiner.tag !== 'ADP',
    );
    const found = new Set<Mark>();
    const tokens = withoutLeadIns(segment.tokens, found);
    const probe = parseClause(tokens, new Set());
    const bare = probe.subject.length === 0 && probe.predicate.length === 0;
    if (
      last &&
      !bare &&
      !standsAlone(probe, hard) &&
      (!hard || isWord(segment.joiners.at(-1), ':') || probe.subject.length < 3)
    ) {
      last.tokens.push(...whole(segment));
      continue;
    }
    if (bare) withoutMarkers(tokens, found);
    const trailing =
      bare && last && segment.tokens.length > 0 && segment.tokens.at(-1) === trimPunctuation(sentence).at(-1);
    for (const mark of found) (trailing ? last.marks : marks).add(mark);
    if (bare) continue;
    if (probe.predicate.length === 0) pending.push({ joiners: segment.joiners, tokens });
    else open(tokens.length === segment.tokens.length ? whole(segment) : tokens, hard);
  }
  if (pending.length > 0) {
    const rest = pending.flatMap(whole);
    pending = [];
    open(rest, false);
  }
  return drafts.map(({ tokens, marks, fronted, labelled }) => parseClause(tokens, marks, fronted, labelled));
}

function whole(segment: Segment): Token[] {
  return [...segment.joiners, ...segment.tokens];
}

/** After "and" or a comma, a bare verb or an -ing form is more likely an item of a list than a new clause. */
function standsAlone({ subject, predicate, voice, marks }: Clause, hard: boolean): boolean {
  const [verb, next] = predicate;
  if (!verb || (isWord(subject[0], RELATIVES) && subject[0]?.word !== 'that')) return false;
  if (hard || isWord(subject[0], SUBJECT_PRONOUNS) || isWord(verb, AUXILIARIES) || marks.size > 0) return true;
  if (subject.length > 0) return next !== undefined || formOf(verb) === 'past';
  return next !== undefined && (voice === 'active' || verb.tag === 'VERB');
}

function segments(sentence: Token[]): Segment[] {
  const found: Segment[] = [{ joiners: [], tokens: [] }];
  sentence.forEach((token, at) => {
    const current = found.at(-1) ?? { joiners: [], tokens: [] };
    if (joins(sentence, at)) {
      if (current.tokens.length > 0) found.push({ joiners: [token], tokens: [] });
      else current.joiners.push(token);
    } else if (embeds(current.tokens, token)) current.tokens = [token];
    else current.tokens.push(token);
  });
  return found;
}

function joins(sentence: Token[], at: number): boolean {
  const [before, token, next] = [sentence[at - 1], sentence[at], sentence[at + 1]];
  if (!isWord(token, JOINERS)) return false;
  if (isWord(token, 'so'))
    return !isWord(before, COPULAS) && !['ADJ', 'ADV'].includes(next?.tag ?? '') && !isWord(before, 'not');
  if (isWord(token, 'since') || isWord(token, 'while')) return isWord(next, SUBJECT_PRONOUNS);
  return !isWord(token, 'plus') || !before || before.tag === 'PUNCT';
}

/** "It reminds me that I…" and "I'm glad to say that we…" assert what follows, and what precedes says nothing. */
function embeds(before: Token[], token: Token): boolean {
  if (!isWord(token, 'i') && !isWord(token, 'we')) return false;
  const recalled = before.some((word) => ['remind', 'remember', 'realize', 'realise'].includes(word.verb ?? ''));
  const own = isWord(before[0], 'i') && before.slice(-2).some((word) => REPORTING.has(word.verb ?? ''));
  const denied = before.some((word) => isWord(word, 'not') || isWord(word, 'never'));
  return !denied && (own || (recalled && (isWord(before.at(-1), ASSERTING) || isWord(before.at(-1), 'why'))));
}
