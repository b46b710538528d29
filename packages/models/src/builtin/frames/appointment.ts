import type { Meaning } from '../assertion.ts';
import { bare, nameOf, nameSpan } from '../grammar/phrases.ts';
import { attributeOf, isNew, isNounPhrase, isSelf, topicOf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { isWord, type Token } from '../text/token.ts';
import { OWN, THEIR } from '../words/function-words.ts';
import type { Frame } from './frame.ts';

const GETTING = words('have get see find hire appoint name pick choose assign make');
const NAMING = words('named called : , - — –');

/** "We hired Ana as our designer", "I have a new dentist, Dr Wu" */
export const appointment: Frame = ({ subject, predicate, marks }) => {
  if (!GETTING.has(predicate[0]?.verb ?? '') || !isNounPhrase(subject) || marks.has('negated')) return undefined;
  const rest = predicate.slice(1);
  const as = rest.findIndex((token) => isWord(token, 'as'));
  const sole = [OWN, THEIR].some((set) => isWord(rest[as + 1], set)) || isWord(rest[as + 1], 'the');
  if (as > 0 && sole && isName(rest.slice(0, as)))
    return [holding(rest.slice(as + 1), rest.slice(0, as), isSelf(subject))];
  const link = rest.findIndex((token) => isWord(token, NAMING));
  const role = rest.slice(0, link);
  if (link < 2 || link > 4 || !isNew(role) || !isName(rest.slice(link + 1))) return undefined;
  return [
    { act: 'state', attribute: attributeOf(role), value: nameOf(rest.slice(link + 1)), holds: 'unsure', change: true },
  ];
};

function isName(tokens: Token[]): boolean {
  const phrase = bare(tokens);
  return nameSpan(phrase)?.[0] === 0 || (phrase.length <= 2 && phrase.at(-1)?.known === false);
}

function holding(role: Token[], name: Token[], own: boolean): Meaning {
  const { entity, attribute } = topicOf(role);
  return { act: 'state', attribute, value: nameOf(name), holds: 'one', ...((own || entity) && { entity }) };
}
