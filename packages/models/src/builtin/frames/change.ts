import { type Meaning, type State, USES } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';
import {
  bare,
  beforeComment,
  type Complement,
  complementOf,
  isSpecific,
  nameOf,
  phraseAfter,
} from '../grammar/phrases.ts';
import {
  attributeOf,
  entityOf,
  isAttribute,
  isFilled,
  isNounPhrase,
  isSelf,
  type Topic,
  topicOf,
} from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { headOf, kindOf, shapesOf } from '../text/sorts.ts';
import { isProperNoun } from '../text/tagger.ts';
import { isWord, type Token } from '../text/token.ts';
import { OWN, THEIR } from '../words/function-words.ts';
import { KIN } from '../words/kinds.ts';
import { CHANGE_NOUNS, CHANGES, COMPLETED, COMPLETIONS, IMPLIED } from '../words/verbs.ts';
import type { Frame } from './frame.ts';

const PARTICLES = words('back over up down out forward everything it that this us me them');
const REASONS = words('ahead following given');
const COMMENTS = words('which when after because since due , as');
/** Verbs that always name a successor. The others, such as "drop X for Y", may name a purpose. */
const SWAPS = words('replace swap trade exchange supersede');
const PARTINGS = words('ditch drop dump abandon leave sell');
/** Their past tense is spelled as their present. */
const UNCHANGING = words('set cut reset put');
const UNIVERSAL = words('all every');
const SYSTEMS = words('service services system systems app apps project projects repo repos team teams');
const ENDS = words('from to');
const CHANGED = { act: 'state', holds: 'one', change: true } as const;

/** "We switched from Redux to Zustand", "the limit was raised to 200", "replaced Jest with Vitest" */
export const change: Frame = (clause) => {
  const { subject, marks, tense, voice } = clause;
  const predicate = clause.predicate.slice(voice === 'passive' ? 1 : 0);
  const verb = predicate[0]?.verb ?? '';

  const match = CHANGES.at(predicate);
  if (!match || match.meaning === 'none' || !(isNounPhrase(subject) || isWord(subject[0], PARTICLES))) return undefined;
  // In the simple present these verbs describe a habit: "alerts go to Slack", "old logs are moved to S3".
  const generic = voice === 'passive' && isWord(clause.predicate[0], 'are') && bare(subject).length === subject.length;
  const habit = tense === 'present' && (voice === 'active' || generic) && !isSelf(subject) && marks.size === 0;
  if (habit && !isWord(predicate[0], UNCHANGING) && verb !== 'be' && verb !== 'replace' && !isAttribute(subject))
    return undefined;
  if (marks.has('negated')) return undefined;

  const rest = complementOf(predicate.slice(match.length));
  if (match.meaning === 'adopt') return adopted(rest, verb === 'be');
  return ((SWAPS.has(verb) || PARTINGS.has(verb)) && exchanged(clause, verb, rest)) || moved(clause, verb, rest);
};

/** "We finished the move to GCP", "the migration from Kafka to NATS is complete" */
export const completedChange: Frame = (clause) => {
  const { subject, predicate, tense, marks } = clause;
  const finishing = tense === 'present' ? undefined : COMPLETIONS.at(predicate);
  const finished = predicate.length <= 2 && isWord(predicate.at(-1), COMPLETED);
  const phrase = bare(finishing && !finished ? predicate.slice(finishing.length) : finished ? subject : []);
  const at = phrase.findIndex((_, i) => CHANGE_NOUNS.at(phrase, i) && isWord(phrase[i + 1], ENDS));
  const verb = CHANGE_NOUNS.at(phrase, at)?.meaning;
  if (!verb || marks.has('negated')) return undefined;
  const mover = finished ? [] : subject;
  return moved({ ...clause, subject: mover }, verb, complementOf(phrase.toSpliced(at, 1)));
};

function adopted(rest: Complement, returns: boolean): Meaning[] | undefined {
  const role = phraseAfter(rest, 'for', 'as');
  const value = nameOf(rest.object);
  if (value === '' || !(role || kindOf(value) || rest.object.every((token) => token.name || (returns && !token.known))))
    return undefined;
  const old = phraseAfter(rest, 'over');
  const attribute = role ? attributeOf(role.tokens) : null;
  return [{ ...CHANGED, attribute, fallback: USES, value, old: old && nameOf(old.tokens), returns }];
}

function exchanged({ subject, voice }: Clause, verb: string, rest: Complement): Meaning[] | undefined {
  const object = rest.object.filter((token) => !isWord(token, 'out'));
  const favoured = rest.phrases.find(({ tokens }) => ['favor', 'favour'].includes(tokens[0]?.word ?? ''));
  const next = favoured ?? phraseAfter(rest, 'with', 'by') ?? phraseAfter(rest, 'for');
  const role = rest.phrases.find((phrase) => phrase !== next && ['for', 'as'].includes(phrase.preposition));
  const exchange = (value: Token[], old: Token[], purpose = role): State & Pick<Topic, 'entity'> => ({
    ...CHANGED,
    entity: null,
    ...(purpose ? topicOf(phrasesFrom(rest, purpose)) : { attribute: null }),
    fallback: USES,
    holds: 'unsure',
    value: nameOf(value),
    old: nameOf(old),
  });
  const succeeds =
    ['replace', 'supersede'].includes(verb) && object.length > 0 && !isSelf(subject) && next?.preposition !== 'with';
  if (succeeds) return [exchange(subject, object, role ?? next)];

  const old = object.length > 0 ? object : voice === 'passive' ? subject : [];
  const value = favoured ? favoured.tokens.slice(2) : (next?.tokens ?? []);
  if (old.length === 0 || value.length === 0 || (next?.preposition === 'with' && !SWAPS.has(verb))) return undefined;
  const kind = kindOf(nameOf(value));
  const successor =
    favoured ||
    SWAPS.has(verb) ||
    (kind && kind === kindOf(nameOf(old))) ||
    (bare(value)[0]?.name && bare(old).at(-1)?.name);
  if (!successor) return undefined;
  const meaning = exchange(value, old);
  if (isWord(old[0], PARTICLES)) return [{ ...meaning, old: undefined, fallback: undefined }];
  return [{ ...meaning, entity: meaning.entity ?? (object.length > 0 ? entityOf(subject) : null) }];
}

function phrasesFrom({ phrases }: Complement, first: Complement['phrases'][number]): Token[] {
  return phrases
    .slice(phrases.indexOf(first))
    .flatMap(({ all }) => all)
    .slice(1);
}

function moved(clause: Clause, verb: string, rest: Complement): Meaning[] | undefined {
  const { object, phrases } = rest;
  const dated = phrases.find(
    ({ preposition, tokens }) => ['for', 'until'].includes(preposition) && shapesOf(nameOf(tokens)).includes('day'),
  );
  const target = phraseAfter(rest, 'to', 'into', 'onto') ?? (verb === 'rewrite' ? phraseAfter(rest, 'in') : dated);
  const from = phraseAfter(rest, 'from', 'off');
  if (!target || target.tokens.length === 0 || isPurpose(target.tokens)) return undefined;
  const at = phrases.indexOf(target);
  const head = beforeComment(target.tokens, COMMENTS);
  const shapes = shapesOf(nameOf(target.tokens));
  const later = phrases.slice(at + 1).filter((phrase) => phrase !== from);
  const role = later.find(({ preposition }) => preposition === 'for' || preposition === 'as');
  const details = later.filter(
    ({ preposition, tokens }) =>
      ['at', 'in', 'on'].includes(preposition) && (isSpecific(tokens) || !tokens.some(({ tag }) => tag === 'POSS')),
  );
  const value = nameOf(
    shapes.length > 0 ? [...beforeComment(target.tokens, REASONS), ...details.flatMap(({ all }) => all)] : head,
  );
  // Going, bringing and putting mostly move things about, and change nothing that lasts.
  const motion = ['go', 'come', 'return', 'bring', 'put', 'jump', 'fall', 'be'].includes(verb) && !from;
  const turned = clause.predicate.some((token) => ['back', 'forward', 'up', 'down'].includes(token.word));
  if (motion && !(turned && (shapes.length > 0 || kindOf(value) || head[0]?.name || !head[0]?.known))) return undefined;

  const between = phrases.slice(0, at).filter((phrase) => phrase !== from && phrase.tokens.length > 0);
  const thing = [...object, ...between.flatMap(({ all }) => all)].filter((token) => !isWord(token, PARTICLES));
  // A manager who moves is a person, and one who changes is a slot.
  const mover =
    thing.length === 0 && ['move', 'relocate', 'transfer'].includes(verb) && isFilled(clause.subject) && !kindOf(value);
  // In "changed warfarin to apixaban" what changed is itself the old value.
  const changed = nameOf(thing.length > 0 ? thing : clause.subject);
  if (
    !from &&
    kindOf(value) &&
    kindOf(changed) === kindOf(value) &&
    headOf(changed) !== headOf(value) &&
    !changed.includes(' ')
  )
    return [
      {
        ...CHANGED,
        entity: thing.length > 0 ? entityOf(clause.subject) : null,
        attribute: null,
        holds: 'unsure',
        value,
        old: changed,
      },
    ];
  const topic = mover
    ? { entity: entityOf(clause.subject), attribute: 'location' }
    : whatChanged(clause.subject, thing, shapes.length > 0);
  const attribute = role && shapes.length === 0 ? attributeOf(role.tokens) : topic.attribute || IMPLIED[verb] || null;
  const former = from?.tokens ?? (verb === 'rename' && thing.length === 1 ? thing : undefined);
  const old = former && nameOf(isWord(former[0], 'of') ? former.slice(1) : former);
  const returns = verb === 'revert' || clause.predicate.some((token) => isWord(token, 'back'));
  const scope = role && shapes.length > 0 ? attributeOf(role.tokens) : undefined;
  return [
    {
      ...CHANGED,
      entity: topic.entity,
      attribute,
      fallback:
        isWord(object[0], 'it') || (clause.voice === 'passive' && isSelf(clause.subject))
          ? undefined
          : fallbackFor(clause, verb, head, thing),
      value,
      old,
      scope,
      returns,
    },
  ];
}

/** "…to save money" gives a reason, not a new value. */
function isPurpose(tokens: Token[]): boolean {
  const [first, next] = tokens;
  return (
    first?.tag === 'VERB' &&
    first.word === first.verb &&
    next !== undefined &&
    next.tag !== 'NUM' &&
    !kindOf(first.word) &&
    !kindOf(nameOf(tokens))
  );
}

/** The object if there is one, else the subject. It is an attribute ("the deadline") or a thing ("Ana", "billing"). */
function whatChanged(subject: Token[], object: Token[], measured: boolean): Topic {
  const named = object.length > 0 ? object : subject;
  if (isSelf(named) || (isWord(named[0], PARTICLES) && named.length === 1) || isEverything(named))
    return { entity: null, attribute: '' };
  const topic = topicOf(named);
  const theirs =
    object.length > 0 &&
    (isWord(object[0], THEIR) || !(isWord(object[0], OWN) || isWord(object[0], 'the') || object[0]?.name));
  const owner = theirs ? entityOf(subject) : null;
  if (topic.entity !== null || owner !== null) return { ...topic, entity: topic.entity ?? owner };
  const attribute =
    isAttribute(named) || (measured && !bare(named).every((token) => token.name) && !isWord(named.at(-1), KIN));
  return attribute ? topic : { entity: entityOf(named), attribute: '' };
}

/** "All our services" names no one thing. */
function isEverything(tokens: Token[]): boolean {
  return (
    isWord(tokens[0], UNIVERSAL) &&
    isWord(tokens.at(-1), SYSTEMS) &&
    tokens.length <= 3 &&
    (tokens.length < 3 || isWord(tokens[1], OWN) || isWord(tokens[1], 'the'))
  );
}

/** People move to places, and teams mostly to tools. */
function fallbackFor({ subject }: Clause, verb: string, target: Token[], thing: Token[]): string {
  if (['team', 'department', 'squad'].includes(target.at(-1)?.word ?? '')) return 'team';
  const placed = verb === 'move' && thing.length === 0 && shapesOf(nameOf(target)).length === 0;
  if (placed && (!isWord(subject[0], 'we') || target.every(isProperNoun))) return 'location';

  return isSelf(subject) && thing.length === 0 ? USES : '';
}
