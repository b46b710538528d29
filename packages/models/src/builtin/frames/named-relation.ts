import type { Meaning } from '../assertion.ts';
import { isEvent } from '../grammar/clause.ts';
import { beforeComment, complementOf, itemsOf, nameOf, phraseAfter } from '../grammar/phrases.ts';
import { entityOf, isNounPhrase, isSelf, topicOf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf } from '../text/sorts.ts';
import { isProperNoun } from '../text/tagger.ts';
import { isWord } from '../text/token.ts';
import { ARTICLES, INDEFINITE } from '../words/function-words.ts';
import { HOLDERS, RELATIONS } from '../words/verbs.ts';
import type { Frame } from './frame.ts';

const COMMENTS = words('which who because when unless after');
const COMPANY = words('with as since for');
/** Their past tense tells how things stand. */
const SETTLED = words('grow marry settle');

/** A relation with a name of its own: "lives in", "reports to", "is allergic to". */
export const namedRelation: Frame = (clause) => {
  const { subject, predicate, marks } = clause;
  const match = RELATIONS.at(predicate);
  if (!match || !isNounPhrase(subject)) return undefined;
  const { attribute, holds, change, proper } = match.meaning;
  const rest = beforeComment(predicate.slice(match.length), COMMENTS);
  const value = beforeComment(rest, COMPANY);
  const named =
    value.some((token) => token.name || isProperNoun(token) || (!token.known && token.tag !== 'NUM')) ||
    kindOf(nameOf(value)) !== undefined;
  const timed = shapesOf(nameOf(value)).some((shape) => shape === 'time' || shape === 'day');
  if (predicate[0]?.verb === 'join' && isWord(value.at(-1), 'team'))
    return [{ act: 'state', attribute: 'team', value: nameOf(value), holds: 'unsure', change: true }];
  if (attribute === 'employer' && (!(named || value[0]?.tag === 'DET') || isWord(rest[value.length], 'for')))
    return undefined;
  if (attribute === 'billing cycle' && kindOf(nameOf(value)) !== 'billing_cycle') return undefined;
  if (
    value.length === 0 ||
    value[0]?.tag === 'ADP' ||
    (proper && !named) ||
    (timed && attribute !== 'deadline' && !named)
  )
    return undefined;
  if (clause.tense === 'past' && isEvent(clause) && change === undefined && !SETTLED.has(predicate[0]?.verb ?? '')) {
    if (!['live', 'work', 'report'].includes(predicate[0]?.verb ?? '')) return undefined;
    marks.add('formerly').add('bygone');
  }
  const meanings = (holds === 'many' ? itemsOf(value) : [value]).map(
    (item): Meaning => ({ act: 'state', attribute, value: nameOf(item), holds, change }),
  );
  const job = rest.slice(value.length);
  if (attribute === 'employer' && isWord(job[0], 'as') && job.length > 1) {
    meanings.push({ act: 'state', attribute: 'role', value: nameOf(job.slice(1)), holds: 'one' });
  }
  return meanings;
};

/** "Priya leads the platform team", "Tom took over billing from Ana" */
export const holder: Frame = ({ subject, predicate, tense, marks }) => {
  const match = HOLDERS.at(predicate);
  const person =
    subject.length <= 3 && (subject.at(-1)?.name || subject.length === 1 || isWord(subject.at(-1), 'team'));
  if (!match || !person || isSelf(subject) || !isNounPhrase(subject)) return undefined;
  const rest = complementOf(predicate.slice(match.length));
  const { object } = rest;
  const value = nameOf(subject);
  const from = phraseAfter(rest, 'from');
  // "Raj took over from Ana" leaves her place to say what he took.
  if (
    match.meaning === 'successor' &&
    object.length === 0 &&
    rest.phrases.length === 1 &&
    from?.tokens.every((token) => token.name)
  ) {
    return [
      { act: 'state', entity: null, attribute: null, value, holds: 'unsure', change: true, old: nameOf(from.tokens) },
    ];
  }
  if (object.length === 0 || isWord(object[0], INDEFINITE) || shapesOf(nameOf(object.slice(0, 1))).length > 0)
    return undefined;
  if (match.meaning === 'successor') {
    const office = [...object, ...rest.phrases.filter((phrase) => phrase !== from).flatMap(({ all }) => all)];
    const titled = predicate[0]?.verb === 'be' || isWord(predicate[match.length - 1], 'as');
    const topic = titled ? topicOf(office) : { entity: entityOf(object), attribute: null };
    return [
      {
        act: 'state',
        ...topic,
        fallback: 'owner',
        value,
        holds: 'one',
        change: true,
        old: from && nameOf(from.tokens),
      },
    ];
  }
  const items = itemsOf(object);
  const bygone = tense === 'past' && !marks.has('formerly') && !marks.has('ceased') && !marks.has('begun');
  const unclear =
    items.some((item) => item.length > 4) ||
    phraseAfter(rest, 'with', 'by') !== undefined ||
    (predicate[0]?.verb === 'run' && !isWord(object[0], ARTICLES));
  if (bygone || unclear) return undefined;
  return items.map((item) => ({ act: 'state', entity: entityOf(item), attribute: match.meaning, value, holds: 'one' }));
};
