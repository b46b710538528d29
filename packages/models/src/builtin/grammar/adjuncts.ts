import type { Instant } from '@vayl/memory';
import { keyed, words } from '../text/lexicon.ts';
import { isWord, type Token, trimPunctuation } from '../text/token.ts';
import { SCOPES } from '../words/kinds.ts';
import type { Clause } from './clause.ts';
import { bare, nameOf } from './phrases.ts';
import { endOf, instantOf, timePhrases } from './time.ts';

/** A clause without the phrases that say when, where and in place of what, and what those said. */
export interface Adjuncts {
  clause: Clause;
  from?: Instant;
  until?: Instant;
  scope?: string;
  old?: string;
  /** The words that named the old value. */
  oldWords: Token[];
  /** What a label such as "Acme:" says the clause is about. */
  context?: string;
}

const CONTRASTS = keyed({
  old: 'instead of, rather than, in place of, as opposed to, up from, down from, more than, more so than, not',
});
const SETTINGS = words('on in for at');
const ENVIRONMENTS = words('app environment env side');

export function takeAdjuncts(written: Clause, now: Instant): Adjuncts {
  const adjuncts: Adjuncts = { clause: { ...written, marks: new Set(written.marks) }, oldWords: [] };
  takeOld(adjuncts);
  takeTimes(adjuncts, now);
  takeScope(adjuncts);
  return adjuncts;
}

function takeOld(adjuncts: Adjuncts): void {
  const { clause } = adjuncts;
  const aside = clause.tokens.find(
    (token) =>
      token.tag === 'ASIDE' && /^\((?:was|not|previously|formerly|up from|down from|used to be) /.test(token.word),
  );
  if (aside) {
    adjuncts.old = aside.text.replace(/^\((?:\w+ from|used to be|\w+) |\)$/gi, '');
    adjuncts.oldWords = [aside];
  }
  const part = clause.predicate.length > 0 ? 'predicate' : 'subject';
  const tokens = clause[part];
  const at = tokens.findIndex((_, i) => i > (part === 'predicate' ? 1 : 0) && CONTRASTS.at(tokens, i));
  const length = CONTRASTS.at(tokens, at)?.length ?? 0;
  const old = tokens.slice(at + length);
  if (at < 0 || old.length === 0 || (isWord(tokens[at], 'more') && old[0]?.tag === 'NUM')) return;
  adjuncts.old = nameOf(old[0]?.tag === 'ADP' ? old.slice(1) : old);
  adjuncts.oldWords = clause.tokens.filter((token) => tokens.slice(at).includes(token));
  clause[part] = trimPunctuation(tokens.slice(0, at));
}

function takeTimes(adjuncts: Adjuncts, now: Instant): void {
  const { clause } = adjuncts;
  const behind = clause.tense !== 'present' || clause.marks.has('formerly');
  const take = (tokens: Token[], isValue: (start: number, end: number) => boolean): Token[] => {
    let kept = tokens;
    for (const { start, end, role, date } of timePhrases(tokens).reverse()) {
      if (role === 'at' && isValue(start, end)) continue;
      const ahead =
        role === 'until' ? !behind : !behind && !isWord(tokens[start], 'since') && !isWord(tokens[start], 'as');
      const direction =
        ahead || isWord(tokens[start], 'starting') || isWord(tokens[start], 'effective') ? 'future' : 'past';
      const instant = (role === 'until' ? endOf : instantOf)(date, now, direction);
      if (instant === undefined) continue;
      // A span that includes this moment, such as "today", dates nothing.
      if (role === 'until') adjuncts.until = instant;
      else if (!isWord(date[0], 'today') && !(isWord(date[0], 'this') && instant <= now)) adjuncts.from = instant;
      kept = kept.toSpliced(start, end - start);
    }
    return trimPunctuation(kept);
  };
  const { predicate, subject } = clause;
  const standing =
    !behind && clause.voice !== 'progressive' && !clause.marks.has('planned') && !clause.marks.has('needed');
  clause.fronted = clause.fronted.map((phrase) => take(phrase, () => false)).filter((phrase) => phrase.length > 0);
  if (predicate.length === 0) return;
  clause.subject = take(subject, (start, end) => start > 0 || subject[end]?.tag !== 'PRON');
  clause.predicate = take(predicate, (start) => {
    const before = predicate[start - 1];
    if (standing || clause.marks.has('needed'))
      return !isWord(predicate[start], 'from') || isWord(predicate[start + 2], 'to');
    const range = isWord(predicate[start], 'from') && predicate.slice(start).some((token) => isWord(token, 'to'));
    const sole = start === 1 || (start === 2 && predicate[0]?.verb === 'be');
    return (
      range || before?.tag === 'ADP' || before?.tag === 'DET' || (sole && (predicate[0]?.verb === 'be' || !behind))
    );
  });
}

function takeScope(adjuncts: Adjuncts): void {
  const { clause } = adjuncts;
  const scopeAt = (tokens: Token[], at: number): number => {
    const skip = isWord(tokens[at + 1], 'the') ? 2 : 1;
    if (!isWord(tokens[at], SETTINGS) || !SCOPES.has(tokens[at + skip]?.word ?? '')) return 0;
    const length = skip + (isWord(tokens[at + skip + 1], ENVIRONMENTS) ? 2 : 1);
    const next = tokens[at + length];
    if (next && !['ADP', 'PRON', 'PUNCT', 'DET'].includes(next.tag)) return 0;
    adjuncts.scope = tokens[at + skip]?.word ?? '';
    return length;
  };
  for (const part of ['subject', 'predicate'] as const) {
    const tokens = clause[part];
    for (let at = part === 'subject' ? 0 : 2; at < tokens.length && !adjuncts.scope; at++) {
      if (part === 'predicate' && tokens[at - 1]?.tag === 'VERB' && at === 2 && tokens[0]?.verb === 'be') continue;
      const length = scopeAt(tokens, at);
      if (length > 0) clause[part] = tokens.toSpliced(at, length);
    }
  }
  // "For analytics we use ClickHouse" is "we use ClickHouse for analytics".
  const pronoun = clause.subject.findIndex((token) => isWord(token, 'we') || isWord(token, 'i'));
  const fronted =
    pronoun > 0 && clause.subject[0]?.tag === 'ADP'
      ? [...clause.fronted, clause.subject.slice(0, pronoun)]
      : clause.fronted;
  if (fronted !== clause.fronted) clause.subject = clause.subject.slice(pronoun);
  for (const phrase of fronted) {
    if (scopeAt(phrase, 0) > 0) continue;
    if (isWord(phrase[0], 'for') && clause.predicate.length > 0)
      clause.predicate = [
        ...clause.predicate,
        ...phrase.map((token, i) => (i === 0 ? { ...token, gap: ' ', text: token.word } : token)),
      ];
    else if (phrase[0]?.tag !== 'ADP' && phrase[0]?.tag !== 'ADV' && bare(phrase).length <= 3 && clause.labelled)
      adjuncts.context = nameOf(phrase);
  }
}
