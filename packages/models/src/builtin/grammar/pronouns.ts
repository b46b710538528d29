import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf } from '../text/sorts.ts';
import { isCapitalised, isWord, type Token, textOf } from '../text/token.ts';
import { DEMONSTRATIVES, OWN, SELF, THEIR, THIRD_PERSON } from '../words/function-words.ts';
import { CHANGES, PLAIN_PARTICIPLES } from '../words/verbs.ts';
import type { Clause } from './clause.ts';
import { formOf } from './main-verb.ts';
import { isSpecific, nameSpan } from './phrases.ts';

/** What the clauses so far have mentioned. */
export interface Mentions {
  /** The subject of the last clause. */
  subject: Token[];
  /** What "it" would mean. */
  thing: Token[];
  /** What "she" or "their" would mean. */
  person: Token[];
}

export const NO_MENTIONS: Mentions = { subject: [], thing: [], person: [] };

const PERSONAL = words('he she they him her his their');
const POSSESSIVE: Token = { text: "'s", gap: '', word: "'s", tag: 'POSS', verb: null, name: false, known: false };

/** Fills in a subject that was left out, and each pronoun that stands for something mentioned. */
export function resolvePronouns(clause: Clause, mentions: Mentions, sameSentence: boolean): Clause {
  const [first] = clause.subject;
  const [verb] = clause.predicate;
  const referent = (pronoun: Token | undefined): Token[] => {
    const personal = isWord(pronoun, PERSONAL);
    const found =
      personal && (mentions.person.length > 0 || !['they', 'their'].includes(pronoun?.word ?? ''))
        ? mentions.person
        : mentions.thing;
    return spaced(found);
  };
  let { subject, predicate } = clause;
  // In "Bun was flaky, went back to npm" it is not Bun that went back.
  const before = textOf(mentions.subject);
  const left =
    (CHANGES.at(predicate) || clause.voice === 'progressive') && (kindOf(before) || shapesOf(before).includes('day'));
  if (
    !first &&
    verb &&
    sameSentence &&
    !left &&
    (formOf(verb) !== 'base' || isWord(verb, PLAIN_PARTICIPLES) || isSpeaker(mentions.subject))
  )
    subject = mentions.subject;
  else if (subject.length === 1 && (isWord(first, PERSONAL) || isWord(first, 'it'))) {
    // With no one mentioned, "she" is the person whose memory this is.
    subject = referent(first).length > 0 || isWord(first, PERSONAL) ? referent(first) : subject;
  } else if (isWord(first, THEIR) && referent(first).length > 0) {
    subject = [...referent(first), POSSESSIVE, ...spaced(subject.slice(1))];
  }

  const at = predicate.findIndex((token, i) => i > 0 && i < 6 && (isWord(token, THIRD_PERSON) || isWord(token, THEIR)));
  const [pronoun, next] = [predicate[at], predicate[at + 1]];
  if (at > 0 && referent(pronoun).length > 0) {
    const owning = isWord(pronoun, THEIR) && next !== undefined && next.tag !== 'ADP';
    const alone =
      !next || !['NOUN', 'PROPN', 'NUM', 'AUX'].includes(next.tag) || isWord(pronoun, 'it') || isWord(pronoun, 'them');
    if (owning ? isSpeaker(subject) : alone)
      predicate = predicate.toSpliced(at, 1, ...referent(pronoun), ...(owning ? [POSSESSIVE] : []));
  }
  return { ...clause, subject, predicate };
}

/** The mentions after a clause, given the phrase that it gave as a value. */
export function mentionsAfter(before: Mentions, { subject, predicate, marks }: Clause, value: Token[]): Mentions {
  // "Sorry, I misread the label" is not about the label.
  if (marks.has('correction') && isWord(subject[0], 'i') && !isSpecific(predicate)) return { ...before, subject };
  const vague = subject.length === 1 && (isWord(subject[0], THIRD_PERSON) || isWord(subject[0], 'there'));
  if (isWord(subject[0], DEMONSTRATIVES) && subject.length === 1) return { ...before, subject: [] };
  if (vague || subject.some((token) => token === POSSESSIVE)) return { ...before, subject };
  const about = predicate.findIndex((token) => isWord(token, 'about'));
  const object = value.length > 0 ? value : about > 0 ? predicate.slice(about + 1) : definiteObject(predicate);
  const thing = isSpeaker(subject) ? object : subject;
  const owner = thing.findIndex((token) => token.tag === 'POSS');
  const [start, end] = nameSpan(thing) ?? [0, 0];
  const named =
    thing.some((token) => !token.known && token.tag === 'NOUN' && token.word.length > 1) || isWord(subject[0], 'my');
  const dated = shapesOf(textOf(thing)).includes('day');
  const person = dated
    ? before.person
    : owner > 0
      ? thing.slice(0, owner)
      : end > 0
        ? thing.slice(thing.slice(0, end).every(isCapitalised) ? 0 : start, end)
        : named
          ? thing
          : before.person;
  const valued = isWord(subject[0], 'my') && value[0]?.name && predicate[0]?.verb === 'be';
  return { subject, thing: thing.length > 0 ? thing : before.thing, person: valued ? value : person };
}

/** "the review" in "moved the review again" */
function definiteObject(predicate: Token[]): Token[] {
  const rest = CHANGES.at(predicate) ? predicate.slice(1) : [];
  const end = rest.findIndex((token, i) => i > 0 && !['NOUN', 'PROPN', 'ADJ'].includes(token.tag));
  return isWord(rest[0], 'the') || isWord(rest[0], OWN) ? rest.slice(0, end >>> 0) : [];
}

function isSpeaker(subject: readonly Token[]): boolean {
  return subject.every((token) => SELF.has(token.word) || isWord(token, 'the'));
}

function spaced(tokens: Token[]): Token[] {
  return tokens.map((token, i) => (i === 0 ? { ...token, gap: ' ' } : token));
}
