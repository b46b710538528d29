import type { Meaning } from '../assertion.ts';
import { bare, complementOf, isEnumeration, isSpecific, itemsOf, nameOf } from '../grammar/phrases.ts';
import { attributeOf, isAttribute, isFilled, isSelf, topicOf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf, unitOf } from '../text/sorts.ts';
import { isWord, type Token, textOf } from '../text/token.ts';
import { ATTRIBUTES, PLACES } from '../words/kinds.ts';
import { LIST_LIKE } from '../words/verbs.ts';

export const LOCATIVES = words('in at on');

/** The subject names the slot, and the rest is its value. */
export function valued(subject: Token[], rest: Token[]): Meaning[] | undefined {
  const found = topicOf(subject);
  // In "the current CEO" the name is itself the attribute.
  const topic = found.attribute ? found : { entity: null, attribute: found.entity?.toLowerCase() ?? '' };
  if (!topic.attribute) return undefined;
  const head = topic.attribute.split(' ').at(-1) ?? '';
  const purpose = rest.findIndex((token, i) => i > 0 && isWord(token, 'for'));
  const scoped = purpose > 0 && shapesOf(nameOf(rest.slice(0, purpose))).length > 0 && rest[purpose + 1]?.tag !== 'NUM';
  const value = scoped ? rest.slice(0, purpose) : rest;
  const scope = scoped ? attributeOf(rest.slice(purpose + 1)) : undefined;
  const plural = /[^su]s$|^list$/.test(head) && shapesOf(nameOf(value)).length === 0;
  const listLike =
    LIST_LIKE.has(head.replace(/ies$/, 'y').replace(/s$/, '')) &&
    !ATTRIBUTES.has(head) &&
    !/favorite|best|main|primary/.test(topic.attribute);
  const items = plural || (isEnumeration(value) && /[^su]s /.test(topic.attribute)) ? itemsOf(value) : [value];
  const holds = items.length > 1 ? 'many' : listLike && shapesOf(nameOf(value)).length === 0 ? 'unsure' : 'one';
  return items.map((item) => ({ act: 'state', ...topic, value: nameOf(item), holds, scope }));
}

/** "is at 9:30", "is on floor 9", "is in the proposal stage" */
export function placed(subject: Token[], rest: Token[]): Meaning[] | undefined {
  if (!isWord(rest[0], LOCATIVES) || rest.length < 2 || kindOf(textOf(rest))) return undefined;
  if (isAttribute(subject) && !isFilled(subject)) return valued(subject, rest.slice(1));
  const facets = new Map<string, Token[]>();
  let facet = '';
  for (const { preposition, tokens, all } of complementOf(rest).phrases) {
    if (LOCATIVES.has(preposition) || facet === '') facet = facetOf(preposition, tokens);
    facets.set(facet, facets.has(facet) ? [...(facets.get(facet) ?? []), ...all] : tokens);
  }
  const [first = []] = facets.values();
  if (isSelf(subject) && (facets.has('time') || (facets.has('location') && !isSpecific(first)))) return undefined;
  // "I'm in Rome now" may be a move or a visit, and "I'm at Acme now" a new job or a call on a client.
  const visiting = isWord(subject[0], 'i') && !isWord(rest[0], 'on') && first.every((token) => token.name);
  if (visiting)
    return [
      {
        act: 'state',
        attribute: isWord(rest[0], 'at') ? 'employer' : 'location',
        value: nameOf(first),
        holds: 'unsure',
        change: false,
      },
    ];
  return [...facets].map(([attribute, tokens]) => ({
    act: 'state',
    attribute: attribute || null,
    value: nameOf(tokens),
    holds: attribute === 'location' && !isSpecific(tokens) ? 'unsure' : 'one',
  }));
}

function facetOf(preposition: string, tokens: Token[]): string {
  const text = nameOf(tokens);
  const shapes = shapesOf(text);
  if (
    shapes.includes('day') ||
    shapes.includes('time') ||
    (preposition === 'at' ? /^\d\d?$/.test(text) : shapes.includes('duration'))
  )
    return 'time';
  const noun = [bare(tokens)[0], tokens.at(-1)].find((token) => isWord(token, ATTRIBUTES) || isWord(token, 'team'));
  if (/^v\d/i.test(text)) return '';
  if (/^[$€£]?\d\S*$/.test(text)) return '';
  const counted = shapes.includes('number') && !tokens.some((token) => token.name || isWord(token, PLACES));
  return (
    noun?.word ?? kindOf(text) ?? shapes.find((shape) => shape !== 'number') ?? (counted ? unitOf(text) : 'location')
  );
}
