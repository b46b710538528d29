import type { Meaning } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';
import { bare, beforeComment, complementOf, itemsOf, nameOf } from '../grammar/phrases.ts';
import { kindOf, shapesOf } from '../matching/sorts.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token } from '../text/token.ts';
import { ARTICLES, INDEFINITE } from '../words/function-words.ts';
import { HOLDERS, type Holds, LIST_LIKE, ONCE, RELATIONS, SINGLE_VALUED } from '../words/verbs.ts';
import { attributeOf, entityOf, type Frame, isNew, isNounPhrase, isSelf, topicOf } from './frame.ts';

const COMMENTS = words('which who because when unless if');
const COMPANY = words('with as since');
const MOST_WORDS = 7;

/** A relation with a name of its own: "lives in", "reports to", "is allergic to". */
export const namedRelation: Frame = (clause) => {
  const { subject, predicate, marks } = clause;
  const match = RELATIONS.at(predicate);
  if (!match || !isNounPhrase(subject) || classified(predicate)) return undefined;
  const { attribute, holds, change } = match.meaning;
  const bygone =
    clause.tense === 'past' &&
    clause.voice !== 'passive' &&
    !change &&
    !['grow', 'marry'].includes(predicate[0]?.verb ?? '');
  const rest = beforeComment(predicate.slice(match.length), COMMENTS);
  const value = beforeComment(rest, COMPANY);
  const shapes = shapesOf(nameOf(value));
  if (
    value.length === 0 ||
    (attribute === 'employer' && shapes.length > 0) ||
    (attribute === 'car' && value[0]?.tag === 'ADP')
  )
    return undefined;
  if (bygone && !marks.has('ceased')) marks.add('formerly');
  const values = holds === 'many' ? itemsOf(value) : [value];
  const meanings: Meaning[] = values.map((item) => ({
    act: 'state',
    attribute,
    value: nameOf(item),
    holds,
    ...(change && { change }),
  }));
  const job = rest.slice(value.length);
  if (attribute === 'employer' && isWord(job[0], 'as') && job.length > 1) {
    meanings.push({ act: 'state', attribute: 'role', value: nameOf(job.slice(1)), holds: 'one' });
  }
  return meanings;
};

/** "Priya leads the platform team", "Tom took over billing from Ana" */
export const holder: Frame = ({ subject, predicate, tense }) => {
  const match = HOLDERS.at(predicate);
  const person =
    subject.length <= 3 &&
    !isSelf(subject) &&
    (subject.at(-1)?.name || subject.length === 1 || subject.at(-1)?.word === 'team');
  if (!match || !person || !isNounPhrase(subject) || (tense === 'past' && match.meaning !== 'successor'))
    return undefined;
  const { object, phrases } = complementOf(predicate.slice(match.length));
  if (object.length === 0 || isWord(object[0], INDEFINITE) || shapesOf(nameOf(object.slice(0, 1))).length > 0)
    return undefined;
  if (predicate[0]?.verb === 'run' && !isWord(object[0], ARTICLES)) return undefined;
  const value = nameOf(subject);
  if (match.meaning !== 'successor') {
    return itemsOf(object).map((item) => ({
      act: 'state',
      entity: entityOf(item),
      attribute: match.meaning,
      value,
      holds: 'one',
    }));
  }
  const from = phrases.find(({ preposition }) => preposition === 'from');
  const of = phrases.filter((phrase) => phrase !== from).flatMap(({ all }) => all);
  const topic = isWord(predicate[match.length - 1], 'as')
    ? topicOf([...object, ...of])
    : { entity: entityOf(object), attribute: null };
  return [
    {
      act: 'state',
      ...topic,
      fallback: 'owner',
      value,
      holds: 'one',
      change: true,
      ...(from && { old: nameOf(from.tokens) }),
    },
  ];
};

/** Any other "X <relation> Y". The relation's own words name the slot. */
export const relation: Frame = (clause) => {
  const { subject, predicate, marks } = clause;
  const [verb] = predicate;
  if (!verb?.verb || !isNounPhrase(subject) || marks.has('needed') || marks.has('able')) return undefined;
  const sorted = classified(predicate);
  if (sorted) return [{ act: 'state', ...sorted, holds: 'one' }];
  if (clause.voice === 'imperative') return undefined;

  const copular = verb.verb === 'be';
  const { object, phrases } = complementOf(beforeComment(predicate.slice(1), COMMENTS));
  const [first, ...later] = phrases;
  const of = copular ? object.findIndex((token) => isWord(token, 'of')) : -1;
  const linked = of > 0 ? object.slice(0, of) : object;
  const direct = !copular && object.length > 0 && !(first && isLabel(clause, object, first.tokens));
  const tail = (direct || of > 0 ? phrases : later).flatMap(({ all }) => all);
  const head = direct ? object : of > 0 ? object.slice(of + 1) : (first?.tokens ?? []);
  const value = [...head, ...tail];
  const naming = [...(copular ? [] : [verb]), ...(direct ? [] : linked)];
  if (head.length === 0 || naming.length === 0 || linked.length > 4 || !isValue(value, clause)) return undefined;
  if (clause.tense === 'past' && !isLasting(clause, value)) return undefined;

  const shape = shapesOf(nameOf(value)).find((found) => ['time', 'day', 'frequency'].includes(found));
  const preposition = direct || of > 0 ? '' : (first?.preposition ?? '');
  const label = naming.map((token) => (token === verb ? verb.verb : attributeOf([token]))).join(' ');
  const holds = holdsOf(clause, naming, value, direct);
  const counted = direct && value[0]?.tag === 'NUM' && verb.verb === 'have' && value.length > 1;
  const attribute = counted
    ? attributeOf(object.slice(1))
    : `${label} ${shape ? (shape === 'time' ? 'time' : 'day') : preposition}`;
  const items = holds === 'many' && tail.length === 0 ? itemsOf(value) : [value];
  return items.map((item) => {
    const kind = verb.verb === 'have' ? kindOf(nameOf(item)) : undefined;
    const named = kind === 'condition' || kind === 'car' ? kind : attribute.trim();
    return {
      act: 'state',
      attribute: named,
      value: nameOf(item),
      holds: counted ? 'one' : holds,
      change: isNew(item) && holds !== 'many',
    };
  });
};

/** In "was born in the city of Lyon" the noun says what sort of value follows, and "the" that there is one. */
function classified(predicate: readonly Token[]): { attribute: string; value: string } | undefined {
  const at = predicate.findIndex(
    (token, i) => isWord(token, 'the') && predicate[i + 1]?.name === false && isWord(predicate[i + 2], 'of'),
  );
  const naming = predicate.slice(0, at + 2);
  const value = predicate.slice(at + 3);
  if (
    at < 1 ||
    at > 3 ||
    value.length === 0 ||
    naming.some((token) => token.name) ||
    (at === 1 && predicate[0]?.verb === 'be')
  )
    return undefined;
  if (
    isWord(value[0], ARTICLES) ||
    ['idea', 'end', 'rest', 'start', 'middle', 'top'].includes(naming.at(-1)?.word ?? '')
  )
    return undefined;
  return {
    attribute: attributeOf(naming.filter((token) => token.tag !== 'ADP' && token.verb !== 'be')),
    value: nameOf(value),
  };
}

/** In "stores logs in S3" the object is part of the relation, and the value follows the preposition. */
function isLabel({ predicate }: Clause, object: Token[], next: Token[]): boolean {
  const plain = object.every((token) => !token.name && token.tag !== 'NUM') && !isWord(object[0], INDEFINITE);
  const specific = shapesOf(nameOf(next)).length > 0 || bare(next).some((token) => token.name || !token.known);
  return plain && (specific || ['keep', 'store'].includes(predicate[0]?.verb ?? ''));
}

/** A name, a quantity or a short noun phrase. Anything longer is prose, and is kept as a note. */
function isValue(tokens: Token[], { marks }: Clause): boolean {
  const ordinary = tokens.filter((token) => !token.name && token.tag !== 'DET');
  const prose = ordinary.some((token) => ['PRON', 'AUX', 'SCONJ', 'PART'].includes(token.tag));
  return (!prose || tokens[0]?.name === true || marks.has('ceased')) && ordinary.length <= MOST_WORDS;
}

/** The past tense mostly tells of an event, but "was founded by Ana" and "died in Lyon" stay true. */
function isLasting({ subject, predicate, voice, marks }: Clause, value: Token[]): boolean {
  if (marks.has('formerly') || marks.has('ceased') || predicate.slice(0, 2).some((token) => ONCE.has(token.verb ?? '')))
    return true;
  return (
    voice === 'passive' &&
    !isSelf(subject) &&
    (value.some((token) => token.name) || subject.some((token) => token.name))
  );
}

function holdsOf({ predicate, voice }: Clause, naming: Token[], value: Token[], direct: boolean): Holds {
  const listed = naming.some(
    (token) => LIST_LIKE.has(token.word) || (token.tag !== 'NOUN' && LIST_LIKE.has(token.verb ?? '')),
  );
  const measured = shapesOf(nameOf(value)).length > 0;
  if (listed) return measured ? 'unsure' : 'many';
  if (predicate[0]?.verb === 'be' || voice === 'passive' || ONCE.has(predicate[0]?.verb ?? '')) return 'one';
  return SINGLE_VALUED.has(predicate[0]?.verb ?? '') && (!direct || measured) ? 'one' : 'unsure';
}
