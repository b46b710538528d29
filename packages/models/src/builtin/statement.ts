import type { Meaning, State } from './assertion.ts';

type Sibling = State & Pick<Meaning, 'entity'>;

const LEADS_TO_OLD = /(?:\b(?:from|off|off of|over|than|to) )?(?:\b(?:the|our|my|an?) )?$/i;
const LEADS_TO_ITEM = /(?:,? (?:and|&|\+) |, )?(?:\b(?:for|as|at|in|on) )?(?:\b(?:the|an?) )?$/i;

/**
 * The words of a clause that belong to one of its facts. Search must not find a fact by the value that it replaced,
 * and erasing one item of a list must leave no copy of it with the others.
 */
export function statementOf(said: string, state: Sibling, siblings: Sibling[]): string {
  const others = siblings.flatMap((other) => [
    other.value,
    other.attribute === state.attribute ? '' : (other.attribute ?? ''),
    other.entity === state.entity ? '' : (other.entity ?? ''),
  ]);
  const alone = others.reduce(
    (text, other) => (other === state.value ? text : cut(text, other, LEADS_TO_ITEM, state.value)),
    said,
  );
  // With the items before it gone, "I like, coffee" needs no comma.
  const tidied =
    alone === said
      ? said
      : [', ', ' and ', ', and '].reduce(
          (text, joiner) => text.replace(joiner + state.value, () => ` ${state.value}`),
          alone,
        );
  return cut(tidied, state.old ?? '', LEADS_TO_OLD, state.value);
}

/** Takes out the last mention of some whole words, and what leads up to it. The fact's own value is left alone. */
function cut(text: string, words: string, lead: RegExp, value: string): string {
  const own = text.indexOf(value);
  const isMention = (at: number): boolean =>
    !/[\p{L}\p{N}]/u.test(text.charAt(at - 1) + text.charAt(at + words.length)) &&
    (own < 0 || at < own || at + words.length > own + value.length);
  let at = words === '' ? -1 : text.lastIndexOf(words);
  while (at > 0 && !isMention(at)) at = text.lastIndexOf(words, at - 1);
  if (at < 0 || !isMention(at)) return text;
  return `${text.slice(0, at).replace(lead, '')} ${text.slice(at + words.length)}`
    .replace(/ +(?=[ ,])|^ and /g, '')
    .trim();
}
