import { type Meaning, USES } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';
import { bare, complementOf, nameOf } from '../grammar/phrases.ts';
import { kindOf, shapesOf } from '../matching/sorts.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token } from '../text/token.ts';
import { CHANGES } from '../words/verbs.ts';
import { attributeOf, entityOf, type Frame, isNounPhrase, isSelf, topicOf } from './frame.ts';

const PARTICLES = words('back over up down out');
const EXCHANGES = words('with for by');
/** Verbs that say which attribute changed. */
const IMPLIED: Record<string, string> = {
  rename: 'name',
  rebrand: 'name',
  promote: 'role',
  demote: 'role',
  reassign: 'owner',
  hand: 'owner',
  relocate: 'location',
};

/** "We switched from Redux to Zustand", "the limit was raised to 200", "replaced Jest with Vitest" */
export const change: Frame = (clause) => {
  const passive = clause.voice === 'passive';
  const predicate = clause.predicate.slice(passive && !CHANGES.at(clause.predicate) ? 1 : 0);
  const match = CHANGES.at(predicate);
  if (!match || !isNounPhrase(clause.subject)) return undefined;
  // In the simple present these verbs describe a habit: "alerts go to Slack".
  const habit =
    clause.tense === 'present' &&
    clause.voice === 'active' &&
    !clause.marks.has('begun') &&
    !clause.marks.has('planned');
  const unchanging = ['set', 'cut', 'reset'].includes(predicate[0]?.word ?? '');
  if (habit && !unchanging && predicate[0]?.verb !== 'be' && match.meaning !== 'replace') return undefined;
  if (clause.marks.has('negated')) return [{ act: 'note' }];

  const rest = predicate.slice(match.length);
  if (match.meaning === 'adopt') return adopted(rest);
  return exchanged(clause, predicate[0]?.verb ?? '', rest) ?? moved(clause, predicate[0]?.verb ?? '', rest);
};

function adopted(rest: Token[]): Meaning[] | undefined {
  const { object, phrases } = complementOf(rest);
  const role = phrases.find(({ preposition }) => preposition === 'for' || preposition === 'as');
  const value = nameOf(object);
  if (object.length === 0 || !(role || kindOf(value))) return undefined;
  const old = phrases.find(({ preposition }) => preposition === 'over');
  const attribute = role ? attributeOf(role.tokens) : null;
  return [{ act: 'state', attribute, value, holds: 'one', change: true, ...(old && { old: nameOf(old.tokens) }) }];
}

function exchanged(clause: Clause, verb: string, rest: Token[]): Meaning[] | undefined {
  if (
    !['replace', 'swap', 'trade', 'exchange', 'ditch', 'drop', 'dump', 'abandon', 'leave', 'supersede'].includes(verb)
  )
    return undefined;
  const { object, phrases } = complementOf(rest.filter((token) => !isWord(token, 'out')));
  const favoured = phrases.find(({ tokens }) => ['favor', 'favour'].includes(tokens[0]?.word ?? ''));
  const next = favoured ?? phrases.find(({ preposition }) => EXCHANGES.has(preposition));
  const role = phrases.find((phrase) => phrase !== next && ['for', 'as'].includes(phrase.preposition));
  const attribute = role ? attributeOf(role.tokens) : null;
  const state = { act: 'state', attribute, fallback: USES, holds: 'unsure', change: true } as const;
  const replacing = verb === 'replace' || verb === 'supersede';
  if (replacing && object.length > 0 && !isSelf(clause.subject) && next?.preposition !== 'with') {
    const purpose = next && { attribute: attributeOf(next.tokens) };
    return [{ ...state, ...purpose, entity: null, value: nameOf(clause.subject), old: nameOf(object) }];
  }
  const old = object.length > 0 ? object : clause.voice === 'passive' ? clause.subject : [];
  if (!next || old.length === 0) return undefined;
  const value = nameOf(favoured ? next.tokens.slice(2) : next.tokens);
  // "dropped Redis for sessions" gives a purpose, not a successor.
  const successor =
    favoured || ['replace', 'swap', 'trade', 'exchange'].includes(verb) || kindOf(value) || bare(next.tokens)[0]?.name;
  if (!successor) return undefined;
  return [{ ...state, value, old: nameOf(old), ...(object.length === 0 && { entity: null }) }];
}

function moved(clause: Clause, verb: string, rest: Token[]): Meaning[] | undefined {
  const { object, phrases } = complementOf(rest);
  const to = phrases.findIndex(({ preposition }) => ['to', 'into', 'onto'].includes(preposition));
  const from = phrases.find(({ preposition }) => preposition === 'from' || preposition === 'off');
  const target = phrases[to];
  if (!target || target.tokens.length === 0) return undefined;
  const role = phrases.slice(to + 1).find(({ preposition }) => preposition === 'for' || preposition === 'as');
  const detail = phrases.slice(to + 1).filter((phrase) => phrase !== from && phrase !== role);
  const measured = shapesOf(nameOf(target.tokens)).length > 0;
  const value = nameOf([...target.tokens, ...(measured ? detail.flatMap(({ all }) => all) : [])]);
  if (verb === 'go' && !from && !measured && !isWord(clause.predicate[1], 'back')) return undefined;
  if (
    target.tokens[0]?.tag === 'VERB' &&
    target.tokens[0].word === target.tokens[0].verb &&
    !measured &&
    !kindOf(value) &&
    target.tokens.length > 1
  )
    return undefined;

  const before = phrases.slice(0, to).filter((phrase) => phrase !== from && phrase.tokens.length > 0);
  const thing = [...object, ...before.flatMap(({ all }) => all)].filter((token) => !isWord(token, PARTICLES));
  const owner =
    thing.length > 0 && !isSelf(clause.subject) && ['DET'].includes(thing[0]?.tag ?? '') && !isWord(thing[0], 'the');
  const named = thing.length > 0 ? thing : clause.subject;
  const topic = isSelf(named) ? { entity: null, attribute: '' } : topicOf(named);
  const whole =
    topic.entity === null &&
    topic.attribute !== '' &&
    (bare(named).every((token) => token.name) || role || IMPLIED[verb] || !measured);
  const entity = whole
    ? entityOf(named)
    : (topic.entity ?? (owner || (thing.length > 0 && thing[0]?.tag !== 'DET') ? entityOf(clause.subject) : null));
  const attribute =
    role && !measured ? attributeOf(role.tokens) : (IMPLIED[verb] ?? (whole ? null : topic.attribute || null));
  const old = from && nameOf(isWord(from.tokens[0], 'of') ? from.tokens.slice(1) : from.tokens);
  return [
    {
      act: 'state',
      entity,
      attribute,
      fallback: fallbackFor(clause, verb, target.tokens, thing),
      value,
      holds: 'one',
      change: true,
      ...(old && { old }),
      ...(role && measured && { scope: attributeOf(role.tokens) }),
    },
  ];
}

/** People move to places, and everything else moves to tools. */
function fallbackFor({ subject }: Clause, verb: string, target: Token[], thing: Token[]): string {
  const head = target.at(-1)?.word ?? '';
  if (['team', 'department', 'squad'].includes(head)) return 'team';
  if (verb === 'move' && thing.length === 0 && shapesOf(nameOf(target)).length === 0 && !isWord(subject[0], 'we'))
    return 'location';
  return isSelf(subject) && thing.length === 0 ? USES : '';
}
