import type { Instant } from '@vayl/memory';
import { words } from '../text/lexicon.ts';
import { isWord, type Token, trimPunctuation } from '../text/token.ts';
import { CONTRASTS } from '../words/discourse.ts';
import { ELSEWHERE, SCOPES, WORKPLACES } from '../words/kinds.ts';
import { PERIODS } from '../words/time.ts';
import { DEPARTURES } from '../words/verbs.ts';
import type { Clause } from './clause.ts';
import { bare, nameOf } from './phrases.ts';
import { endOf, instantOf, type TimePhrase, timePhrases } from './time.ts';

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
  label?: string;
}

const OLD_ASIDE = /^\((?:was|not|previously|formerly|up from|down from|used to be|instead of) (.*)\)$/i;
const SETTINGS = words('on in for at');
const ENVIRONMENTS = words('app environment env side');
const OTHER = words('previous last old former other side');
const ABOUT = words('re regarding about on for');

export function takeAdjuncts(written: Clause, now: Instant): Adjuncts {
  const adjuncts: Adjuncts = { clause: { ...written, marks: new Set(written.marks) }, oldWords: [] };
  detachFronted(adjuncts.clause);
  takeOld(adjuncts);
  takeTimes(adjuncts, now);
  takeScope(adjuncts);
  takeFronted(adjuncts);
  return adjuncts;
}

/** "For analytics we use ClickHouse" lacks the comma that would set its first phrase off. */
function detachFronted(clause: Clause): void {
  const { subject } = clause;
  const [time] = timePhrases(subject);
  const pronoun = subject.findLastIndex((token) => isWord(token, 'we') || isWord(token, 'i'));
  const article = subject[0]?.tag === 'ADP' ? subject.findLastIndex((token, i) => i > 1 && token.tag === 'DET') : -1;
  const dated = time?.start === 0 && subject[time.end]?.tag !== 'POSS' ? time.end : -1;
  const at =
    pronoun === subject.length - 1 &&
    subject[pronoun - 1]?.tag !== 'CCONJ' &&
    (subject[0]?.tag === 'ADP' || !subject.some((token) => token.tag === 'VERB'))
      ? pronoun
      : Math.max(article, dated);
  if (at <= 0 || clause.predicate.length === 0) return;
  clause.fronted = [...clause.fronted, subject.slice(0, at)];
  clause.subject = subject.slice(at);
}

function takeOld(adjuncts: Adjuncts): void {
  const { clause } = adjuncts;
  const aside = clause.tokens.find((token) => token.tag === 'ASIDE' && OLD_ASIDE.test(token.text));
  if (aside) Object.assign(adjuncts, { old: aside.text.replace(OLD_ASIDE, '$1'), oldWords: [aside] });
  const opening = clause.fronted.find((phrase) => CONTRASTS.at(phrase));
  if (opening) adjuncts.old = nameOf(opening.slice(CONTRASTS.at(opening)?.length));

  const part = clause.predicate.length > 0 ? 'predicate' : 'subject';
  const tokens = clause[part];
  const at = tokens.findIndex((_, i) => i > (part === 'predicate' ? 1 : 0) && CONTRASTS.at(tokens, i));
  const old = tokens.slice(at + (CONTRASTS.at(tokens, at)?.length ?? 0));
  if (at < 0 || old.length === 0 || old.some((token) => isWord(token, 'to'))) return;
  adjuncts.old = nameOf(old[0]?.tag === 'ADP' ? old.slice(1) : old);
  adjuncts.oldWords = tokens.slice(at);
  clause[part] = trimPunctuation(tokens.slice(0, at));
}

function takeTimes(adjuncts: Adjuncts, now: Instant): void {
  const { clause } = adjuncts;
  const behind = clause.tense !== 'present' || clause.marks.has('formerly');
  const take = (tokens: Token[], phrases: TimePhrase[]): Token[] => {
    let kept = tokens;
    for (const { start, end, role, date } of phrases.toReversed()) {
      const lead = tokens[start]?.word ?? '';
      const ahead = ['starting', 'effective'].includes(lead) || (!behind && !['since', 'as'].includes(lead));
      const instant = (role === 'until' ? endOf : instantOf)(date, now, ahead ? 'future' : 'past');
      if (instant === undefined) continue;
      // A span that includes this moment, such as "today", dates nothing.
      const current = isWord(date[0], 'today') || (isWord(date[0], 'this') && (instant <= now || behind));
      if (role === 'until') adjuncts.until = instant;
      else if (!current) adjuncts.from = instant;
      else if (role === 'from') clause.marks.add('change');
      kept = kept.toSpliced(start, end - start);
    }
    return trimPunctuation(kept);
  };
  clause.fronted = clause.fronted
    .map((phrase) => take(phrase, timePhrases(phrase)))
    .filter((phrase) => phrase.length > 0);
  // In "has been vegan for five years" the span is no part of the value.
  const span = clause.predicate.findLastIndex((token) => isWord(token, 'for'));
  if (clause.tense === 'perfect' && span > 1 && isWord(clause.predicate.at(-1), PERIODS) && clause.voice !== 'passive')
    clause.predicate = clause.predicate.slice(0, span);
  clause.predicate = take(
    clause.predicate,
    timePhrases(clause.predicate).filter((phrase) => saysWhen(clause, phrase)),
  );
}

/** Whether a date says when the clause holds, and is not itself the value, as it is in "the launch is on Friday". */
function saysWhen({ predicate, tense, voice, marks }: Clause, { start, end, role }: TimePhrase): boolean {
  const copular = predicate[0]?.verb === 'be';
  if (marks.has('needed')) return false;
  if (tense === 'past' && DEPARTURES.at(predicate)?.length === start) return true;
  if (isWord(predicate[start], 'from')) return !predicate.slice(end).some((token) => isWord(token, 'to')) && start > 1;
  if (role !== 'at') return start > 1 || !copular;
  if (
    ['ADP', 'DET'].includes(predicate[start - 1]?.tag ?? '') ||
    (start <= (copular ? 2 : 1) && (copular || tense === 'present'))
  )
    return false;
  return tense !== 'present' || voice === 'progressive' || marks.has('planned') || marks.has('formerly');
}

/** The length of a phrase such as "on mobile" or "in the staging environment", whose scope it records. */
function scopeAt(adjuncts: Adjuncts, tokens: Token[], at: number): number {
  const noun = at + (isWord(tokens[at + 1], 'the') ? 2 : 1);
  const scope = tokens[noun]?.word ?? '';
  const end = noun + (isWord(tokens[noun + 1], ENVIRONMENTS) ? 2 : 1);
  if (!isWord(tokens[at], SETTINGS) || !SCOPES.has(scope) || !['ADP', 'PUNCT'].includes(tokens[end]?.tag ?? 'ADP'))
    return 0;
  adjuncts.scope = scope;
  return end - at;
}

function takeScope(adjuncts: Adjuncts): void {
  const { clause } = adjuncts;
  // Two settings in one clause belong to two values, and a task keeps all its words.
  if (clause.marks.has('needed') || clause.predicate.filter((token) => SCOPES.has(token.word)).length > 1) return;
  const firsts = { subject: 1, predicate: clause.voice === 'passive' ? 3 : 2 };
  for (const part of ['subject', 'predicate'] as const) {
    const tokens = clause[part];
    for (let at = firsts[part]; at < tokens.length && !adjuncts.scope; at++) {
      clause[part] = tokens.toSpliced(at, scopeAt(adjuncts, tokens, at));
    }
  }
}

function takeFronted(adjuncts: Adjuncts): void {
  const { clause } = adjuncts;
  for (const phrase of clause.fronted) {
    const [first, ...rest] = phrase;
    if (!first || scopeAt(adjuncts, phrase, 0) > 0) continue;
    if (isElsewhere(phrase)) {
      adjuncts.scope = nameOf(rest).toLowerCase();
      continue;
    }
    if (isWord(first, 'for') && !clause.labelled && clause.predicate.length > 0) {
      clause.predicate = [...clause.predicate, { ...first, gap: ' ', text: first.word }, ...rest];
      continue;
    }
    const named = bare(phrase.slice(phrase.findLastIndex((token) => isWord(token, ABOUT)) + 1));
    const proper = named.length === 1 || named.some((token) => token.name || !token.known);
    if (clause.labelled && proper && named.length <= 3 && named[0]?.tag !== 'ADV') adjuncts.label = nameOf(named);
  }
}

/** What holds "on my laptop", "in the tutorial" or "at my last job" does not hold everywhere. */
function isElsewhere([first, ...rest]: Token[]): boolean {
  const other = isWord(rest.at(-2), OTHER) && (isWord(rest.at(-1), WORKPLACES) || isWord(rest.at(-1), 'project'));
  return (
    isWord(first, SETTINGS) && first?.word !== 'for' && rest.length <= 3 && (other || isWord(rest.at(-1), ELSEWHERE))
  );
}
