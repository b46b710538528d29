import { words } from '../text/lexicon.ts';
import { isWord, type Token } from '../text/token.ts';
import { ASSERTING, HEARSAY, JOINERS } from '../words/discourse.ts';
import { COPULAS, NEGATIONS, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import { REPORTING } from '../words/verbs.ts';
import { parseClause } from './clause.ts';
import { withoutLeadIns } from './markers.ts';

/** The words between two joiners, with the joiners before them. */
export interface Segment {
  joiners: Token[];
  tokens: Token[];
}

const RECALLING = words('remind remember realize realise');

/** Cuts a sentence wherever a clause might begin. */
export function segments(sentence: Token[]): Segment[] {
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
  return found.filter((segment) => segment.tokens.length > 0);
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
  if (isWord(before.at(-1), HEARSAY)) return false;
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
