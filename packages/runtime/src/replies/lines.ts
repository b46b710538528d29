import { type Fact, GLOBAL_SCOPE } from '@vayl/memory';

/** About 20,000 tokens: under what MCP clients accept from one call. */
const REPLY_BYTES = 56_000;
const LISTED_VALUE = 500;

/** Stored text as part of one line, so that it cannot pose as another line of the reply. */
export function inline(text: string, longest = LISTED_VALUE): string {
  const line = text
    .slice(0, longest)
    .toWellFormed()
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
  return text.length > longest ? `${line}… (cut; get_memory has the rest)` : line;
}

/** `subject = value`, with the scope if it has one. */
export function equation(
  { subject, value, scope }: Pick<Fact, 'subject' | 'value' | 'scope'>,
  longest?: number,
): string {
  return `${subject} = ${inline(value, longest)}${scope === GLOBAL_SCOPE ? '' : ` (scope: ${scope})`}`;
}

/** The leading items whose lines fit in a reply, or in a share of one. Never none. */
export function fitting<T>(items: T[], line: (item: T) => string, share = 1): T[] {
  let left = REPLY_BYTES * share;
  const over = items.findIndex((item, index) => {
    left -= Buffer.byteLength(line(item)) + 1;
    return left < 0 && index > 0;
  });
  return over < 0 ? items : items.slice(0, over);
}

/** One bullet for each item, within a share of the reply. */
export function bullets(items: string[], mark = '•'): string[] {
  const shown = fitting(items, (item) => item, 0.4).map((item) => `  ${mark} ${item}`);
  const rest = items.length - shown.length;
  return rest > 0 ? [...shown, `  … and ${rest} more, which the REST interface lists in its data.`] : shown;
}

/** Joins the lines that there are. */
export function lines(...parts: (string | false | null | undefined | string[])[]): string {
  return parts.flat().filter(Boolean).join('\n');
}
