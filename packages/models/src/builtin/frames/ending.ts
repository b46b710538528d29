import { type End, MEDICATION, type Meaning } from '../assertion.ts';
import { type Clause, isEvent } from '../grammar/clause.ts';
import { beforeComment, complementOf, isDeterminer, itemsOf, nameOf, phraseAfter } from '../grammar/phrases.ts';
import { entityOf, isNounPhrase, isSelf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf } from '../text/sorts.ts';
import { isWord, type Token, textOf } from '../text/token.ts';
import { INDEFINITE } from '../words/function-words.ts';
import { DEVICES, OCCASIONS, WORKPLACES } from '../words/kinds.ts';
import { DEPARTURES, ENDED, ENDINGS, SWITCHING } from '../words/verbs.ts';
import type { Frame } from './frame.ts';

/** One can leave or close a thing that goes on as before, so these end only a value. */
const PARTINGS = words('leave lose quit resign ignore close return hold be recover');

const PARTICLES = words('off up out down');
const OVER = words('off over out dead');
const VALIDITY = words(
  'need require valid apply true relevant happen exist use active available effect place case thing',
);
const COMMENTS = words('after because due since');

/** "We dropped Redis", "the offsite is cancelled", "no more standups" */
export const ending: Frame = (clause) => {
  const { subject, predicate, marks, tense, voice } = clause;
  if (isWord(subject[0], 'no') && isWord(subject[1], 'more'))
    return ended([...subject.slice(2), ...predicate], { entity: null });
  if (!isNounPhrase(subject)) return undefined;
  const lapsed = isSelf(subject) ? leftWork(clause) : subjectEnded(clause);
  if (lapsed || marks.has('negated')) return lapsed;

  // "took Ana off warfarin"
  const off = predicate.findIndex((token, i) => i > 1 && i < predicate.length - 1 && isWord(token, 'off'));
  if (off > 0 && ['take', 'wean'].includes(predicate[0]?.verb ?? '') && (isEvent(clause) || voice === 'imperative')) {
    const [taken, from] = [predicate.slice(1, off), predicate.slice(off + 1)];
    // "took Ana off the list"
    if (isWord(from[0], 'the') && !kindOf(nameOf(from)) && taken.every((token) => token.name))
      return departed(taken, nameOf(from), 'subject');
    return isWord(from[0], 'me') || isWord(from[0], 'us')
      ? ended(taken, { valueOnly: true, entity: null })
      : ended(from, { valueOnly: true, entity: entityOf(taken) });
  }
  // "turned alerts off" is "turned off alerts".
  const particle = predicate.length > 2 && isWord(predicate.at(-1), PARTICLES) ? predicate.slice(-1) : [];
  const phrasal = [...predicate.slice(0, 1), ...particle, ...predicate.slice(1, predicate.length - particle.length)];
  const match = ENDINGS.at(phrasal);
  const verb = predicate[0]?.verb ?? '';
  const habit = tense === 'present' && voice === 'active' && verb !== 'be' && !isWord(predicate[0], 'quit');
  if (!match || (habit && !marks.has('planned') && !marks.has('possible'))) return undefined;
  // "Forget the offsite" is an order, and "forgot my pills" a slip.
  if (verb === 'forget' && tense !== 'present') return undefined;
  const object = phrasal.slice(match.length);
  // "Removed an unused import" names nothing that was known.
  if (isWord(object[0], INDEFINITE)) return undefined;
  const leaving = DEPARTURES.at(predicate) !== undefined;
  if (isPassing(phrasal.slice(0, match.length), object)) return undefined;
  if (leaving && object.length <= 2 && isWord(object.at(-1), WORKPLACES)) {
    return isSelf(subject) ? [{ act: 'end', phrase: 'employer' }] : departed(subject);
  }
  const meanings = ended(object, { valueOnly: PARTINGS.has(verb) || (verb === 'drop' && isWord(object[0], 'my')) });
  // "Ana left Acme" ends her employer, and her place among Acme's people.
  const leaves = meanings && !isSelf(subject) && (leaving || match.length > 1) && subject.length <= 3;
  return leaves ? [...meanings, ...departed(subject, textOf(object))] : meanings;
};

/** "I'm out of tea", "dropped my Kindle", "stopped Docker to free memory" and "closed Slack" end nothing for good. */
function isPassing(verb: Token[], object: Token[]): boolean {
  const [first, ...rest] = object;
  if (textOf(verb.slice(1)) === 'out of') return !isDeterminer(first) && !first?.name;
  if (verb[0]?.verb === 'drop') return isWord(first, 'my') && rest.every((token) => token.name);
  // One loses a game, and a thing that one has.
  if (verb[0]?.verb === 'lose' && verb.length === 1) return !isDeterminer(first) && !first?.name;
  if (!SWITCHING.at(verb)) return false;
  const purpose = beforeComment(object, COMMENTS).some((token) => isWord(token, 'to'));
  return purpose || (verb[0]?.verb === 'close' && object.every((token) => token.name));
}

/** "I retired", "got laid off". To have left or quit, with no more said, may be only to have gone home. */
function leftWork({ predicate, tense, marks }: Clause): Meaning[] | undefined {
  const whole = DEPARTURES.at(predicate)?.length === predicate.length && tense !== 'present' && !marks.has('negated');
  return whole && ['be', 'retire', 'resign'].includes(predicate[0]?.verb ?? '')
    ? [{ act: 'end', phrase: 'employer', news: 'always' }]
    : undefined;
}

/** The subject is what ended: "the freeze was lifted", "the rule no longer applies", "Ana left". */
function subjectEnded({ subject, predicate, marks, tense }: Clause): Meaning[] | undefined {
  const [verb, state, next] = beforeComment(predicate, COMMENTS);
  const whose = phraseAfter(complementOf(beforeComment(predicate, COMMENTS).slice(1)), 'for')?.tokens;
  const owner = whose?.every((token) => token.name) && shapesOf(nameOf(whose)).length === 0 ? nameOf(whose) : undefined;
  const gone = (phrase = subject): Meaning[] =>
    itemsOf(phrase).map((item) => ({
      ...{ act: 'end', entity: null, news: 'subject' },
      ...{ phrase: nameOf(item), owner, qualifier: owner },
    }));
  if (!verb) return subject.length > 1 && isWord(subject.at(-1), ENDED) ? gone(subject.slice(0, -1)) : undefined;
  if (marks.has('negated')) {
    const last = predicate.at(-1);
    const valid = predicate.length <= 3 && (VALIDITY.has(last?.verb ?? '') || isWord(last, VALIDITY));
    return valid && (marks.has('ceased') || verb.verb === 'happen') ? gone() : undefined;
  }
  // A program that has died or stopped is soon running again.
  const kind = kindOf(nameOf(subject));
  if (kind && kind !== MEDICATION && !DEVICES.has(kind) && ['die', 'stop'].includes(verb.verb ?? '')) return undefined;
  if (tense !== 'present' && DEPARTURES.at(predicate)?.length === predicate.length)
    return departed(itemsOf(subject).find((item) => !isSelf(item)) ?? subject);
  if (verb.verb === 'be') {
    if (textOf(predicate.slice(1)) === 'no more') return gone();
    const off = ENDINGS.at(predicate, 1);
    if (isWord(state, OVER) && !next)
      return isWord(subject.at(-1), OCCASIONS) || (state?.word === 'out' && kindOf(nameOf(subject)))
        ? gone()
        : undefined;
    if (isWord(state, ENDED) && isWord(next, 'from')) return departed(subject, textOf(predicate.slice(3)), 'subject');
    const brief = !next || owner !== undefined || (next.tag === 'ADP' && next.word !== 'for');
    return (isWord(state, ENDED) && brief) || (off && off.length > 1 && predicate.length === off.length + 1)
      ? gone()
      : undefined;
  }
  if (tense === 'present') return undefined;
  if (isWord(verb, ENDED) && isWord(state, 'from')) return departed(subject, textOf(predicate.slice(2)));
  return (isWord(verb, ENDED) && (!state || (owner && isWord(state, 'for')))) ||
    (verb.verb === 'fall' && isWord(state, 'through'))
    ? gone()
    : undefined;
}

function departed(person: Token[], qualifier?: string, news: End['news'] = 'always'): Meaning[] {
  return [{ act: 'end', entity: null, phrase: nameOf(person), valueOnly: true, qualifier, news }];
}

function ended(tokens: Token[], more: Pick<End, 'valueOnly'> & { entity?: string | null }): Meaning[] | undefined {
  const complement = complementOf(beforeComment(tokens, COMMENTS));
  const qualifier = textOf(phraseAfter(complement, 'for', 'from', 'in', 'on', 'with', 'at', 'as')?.tokens ?? []);
  const items = itemsOf(complement.object);
  return items.length === 0
    ? undefined
    : items.map((item) => ({ ...more, act: 'end', phrase: nameOf(item), qualifier }));
}
