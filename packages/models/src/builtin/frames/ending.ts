import type { Meaning } from '../assertion.ts';
import { complementOf, itemsOf, nameOf } from '../grammar/phrases.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token, textOf } from '../text/token.ts';
import { ENDED, ENDINGS } from '../words/verbs.ts';
import { type Frame, isNounPhrase, isSelf } from './frame.ts';

/** One can leave or lose a thing that goes on as before. */
const PARTINGS = words('leave lose quit resign ignore');
const WORKPLACES = words('company team org job firm');
const VALIDITY = words(
  'need require valid apply true relevant happen exist use active available effect place case thing',
);

/** "We dropped Redis", "the offsite is cancelled", "no more standups" */
export const ending: Frame = ({ subject, predicate, marks, tense, voice }) => {
  if (isWord(subject[0], 'no') && isWord(subject[1], 'more')) return ended(subject.slice(2), { entity: null });
  const [verb, state] = predicate;
  if (!verb || !isNounPhrase(subject)) return undefined;
  const gone: Meaning[] = [{ act: 'end', entity: null, phrase: nameOf(subject) }];
  const last = predicate.at(-1);
  if (marks.has('negated')) {
    const lapsed =
      marks.has('ceased') && predicate.length <= 3 && (VALIDITY.has(last?.verb ?? '') || isWord(last, VALIDITY));
    return lapsed && !isSelf(subject) ? gone : undefined;
  }
  const brief =
    predicate.length === 2 || (predicate[2]?.tag === 'ADP' && !isWord(state, 'off') && !isWord(state, 'over'));
  if (verb.verb === 'be' && isWord(state, ENDED) && brief && !isSelf(subject)) return gone;
  if (predicate.length === 1 && tense !== 'present' && !isSelf(subject)) {
    if (PARTINGS.has(verb.verb ?? '')) return [{ act: 'end', entity: null, phrase: nameOf(subject), valueOnly: true }];
    if (isWord(verb, ENDED)) return gone;
  }

  const match = ENDINGS.at(predicate);
  if (
    !match ||
    (tense === 'present' && voice === 'active' && verb.verb !== 'be' && !marks.has('begun') && !isWord(verb, 'quit'))
  )
    return undefined;
  const object = predicate.slice(match.length);
  const parting = PARTINGS.has(verb.verb ?? '');
  if (parting && object.length <= 2 && isWord(object.at(-1), WORKPLACES)) {
    const job: Meaning = { act: 'end', phrase: 'employer' };
    return isSelf(subject) ? [job] : [{ act: 'end', entity: null, phrase: nameOf(subject), valueOnly: true }];
  }
  return ended(object, { valueOnly: parting });
};

function ended(tokens: Token[], more: { entity?: null; valueOnly?: boolean }): Meaning[] | undefined {
  const { object, phrases } = complementOf(tokens);
  const narrowing = phrases.filter(({ preposition }) =>
    ['for', 'from', 'in', 'on', 'with', 'at'].includes(preposition),
  );
  const qualifier = textOf(narrowing.slice(0, 1).flatMap((phrase) => phrase.tokens));
  const items = itemsOf(object);
  return items.length === 0
    ? undefined
    : items.map((item) => ({ ...more, act: 'end', phrase: nameOf(item), qualifier }));
}
