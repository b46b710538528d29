import type { State } from './assertion.ts';

const LEADS_TO_OLD = /(?:\b(?:from|off|off of|over|than|to) )?(?:the |our |my |an? )?$/i;
const LEADS_TO_ITEM = /(?:,? (?:and|&|\+) |, )?(?:(?:for|as|at) )?(?:the |an? )?$/i;

/**
 * The words of a clause that belong to one of its facts. Search must not find a fact by the value that it replaced,
 * and erasing one item of a list must leave no copy of it with the others.
 */
export function statementOf(said: string, state: State, siblings: State[]): string {
  const others = siblings.flatMap((other) => [
    ...(other.value === state.value ? [] : [other.value]),
    ...(other.attribute === state.attribute ? [] : [other.attribute ?? '']),
  ]);
  const alone = others.reduce(
    (text, other) => (state.value.includes(other) ? text : cut(text, other, LEADS_TO_ITEM)),
    said,
  );
  const tidied =
    alone === said
      ? said
      : alone.replace(/\s*(?:,|\band\b)\s*(?=\S)/, (joiner, at) =>
          alone.startsWith(state.value, at + joiner.length) || alone.indexOf(state.value) > at ? ' ' : joiner,
        );
  return state.old && !state.value.includes(state.old) ? cut(tidied, state.old, LEADS_TO_OLD) : tidied;
}

function cut(text: string, words: string, lead: RegExp): string {
  const at = text.lastIndexOf(words);
  if (at < 0) return text;
  return `${text.slice(0, at).replace(lead, '')} ${text.slice(at + words.length)}`.replace(/ +(?=[ ,])/g, '').trim();
}
