import type { Reply } from './space.ts';
import type { Question, Story } from './story.ts';

/** Lower-case words and numbers with a space on each side of each, so that `includes` respects word boundaries. */
function words(text: string): string {
  const found = text.toLowerCase().match(/\p{L}+|\d+(?:[.,:]\d+)*/gu) ?? [];
  return ` ${found.join(' ')} `;
}

export function holdsAny(text: string, values: string[] = []): boolean {
  return values.some((value) => words(text).includes(words(value)));
}

/** A line misleads when it names a stale value, other than by quoting the change or by saying that it has ended. */
function misleads(line: string, { stale, settledBy, ended }: Question, { messages }: Story): boolean {
  if (holdsAny(line, ended)) return false;
  const change = settledBy === undefined ? '' : (messages[settledBy] ?? '');
  const unquoted = change
    .split(/(?<=[.!?])\s+/)
    .reduce((rest, sentence) => rest.replace(words(sentence), ' '), words(line));
  return holdsAny(unquoted, stale);
}

export function judgeReply(story: Story, question: Question, reply: Reply): { found: boolean; stale: boolean } {
  // Without its ids, or "(#2)" would pass for the value 2.
  const firstLine = reply.firstLine.replace(/#\d+/g, '');
  const facts = reply.facts.map(({ subject, value }) => `${subject} = ${value}`);
  const { any, all } = question;

  const found = any
    ? holdsAny(firstLine, any)
    : (all ?? []).every((value) => facts.some((fact) => holdsAny(fact, [value])));
  const given = all ? [firstLine, ...facts] : [firstLine];
  return { found, stale: given.some((line) => misleads(line, question, story)) };
}
