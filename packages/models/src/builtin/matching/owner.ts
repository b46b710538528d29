import { type Fact, GLOBAL_SCOPE, toKey } from '@vayl/memory';
import type { Circumstances } from '../assertion.ts';
import { factKeys, keysOf, same, within } from './keys.ts';

/** How surely a fact is about whom an assertion is about: 2 if it is, 1 if it may be, 0 if it is not. */
export function ownership({ entity, person }: Circumstances, fact: Fact): 0 | 1 | 2 {
  if (entity !== null) {
    const keys = keysOf(entity);
    if (same(keys, keysOf(fact.entity)) || toKey(entity) === toKey(fact.entity ?? '')) return 2;
    return within(keys, factKeys(fact)) || within(keysOf(fact.entity), keys) ? 1 : 0;
  }
  if (fact.entity === null) return 2;
  // "We" speak for our systems too, but "I" only for myself.
  return person === 'i' ? 0 : 1;
}

const NUMBERED = /^(?:the )?(\p{L}+) #?(\d+) (?:is|was|has|on|off|in)\b/iu;

/** Order 12 is not order 13. */
export function isOtherNumber({ statement }: Circumstances, fact: Fact): boolean {
  const [ours, theirs] = [statement, fact.statement ?? fact.value].map((text) => NUMBERED.exec(text.toLowerCase()));
  return !!ours && !!theirs && ours[1] === theirs[1] && ours[2] !== theirs[2];
}

const TITLE = /^(?:mrs?|ms|miss)\b/i;

/** Mrs Hale is not Mr Hale. */
export function isOtherTitle({ entity }: Circumstances, fact: Fact): boolean {
  const [ours, theirs] = [entity, fact.entity].map((name) => TITLE.exec(name ?? '')?.[0].toLowerCase());
  return !!ours && !!theirs && (ours === 'mr') !== (theirs === 'mr');
}

export function sameScope({ scope }: Circumstances, fact: Fact): boolean {
  return scope === undefined ? fact.scope === GLOBAL_SCOPE : same(keysOf(scope), keysOf(fact.scope));
}

/** A change within one scope leaves the others alone. One with no scope may mean any. */
export function inScope(assertion: Circumstances, fact: Fact): boolean {
  return assertion.scope === undefined || within(keysOf(assertion.scope), factKeys(fact));
}

const LIFELONG =
  /(?:^|_)(?:son|daughter|m[ou]m|mother|dad|father|sister|brother|cousin|aunt|uncle|wife|husband|friend)(?:_name)?$/;

/** A sister who resigns, or hands a job over, is still a sister. */
export function isLifelong({ subject }: Fact): boolean {
  return LIFELONG.test(subject);
}
