import { valueKey } from '@vayl/memory';

/** A letter or digit of a script that puts spaces between words. */
const WORDLIKE = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]/u;

/** "9" or "no" turns up in unrelated text, so a value this short is erased only where a link leads to it. */
const TOO_COMMON = /^[\x20-\x7e]{0,2}$/;

/** Whether a text holds one of these values as whole words, whatever its case and spacing. */
export function quoting(values: string[]): (text: string | null | undefined) => boolean {
  const sought = [...new Set(values.map(valueKey))].filter((value) => !TOO_COMMON.test(value));
  return (text) => {
    if (!text || sought.length === 0) return false;
    const folded = valueKey(text);
    return sought.some((value) => holds(folded, value));
  };
}

function holds(text: string, value: string): boolean {
  const splitsWord = (at: number): boolean => WORDLIKE.test(text.charAt(at - 1)) && WORDLIKE.test(text.charAt(at));
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + value.length)) return true;
  }
  return false;
}

/** Every key and scalar of a JSON value, as one text to look for quotes in. */
export function textIn(value: unknown): string {
  if (typeof value !== 'object' || value === null) return `${value}`;
  return Object.entries(value)
    .map(([key, inner]) => `${key}\n${textIn(inner)}`)
    .join('\n');
}
