import { words } from './lexicon.ts';

/** Misspelling one of these hides a change, where any other slip only costs a keyword. */
const TELLING = words(`changed switched moved migrated replaced upgraded downgraded updated increased decreased reduced
  lowered raised bumped dropped stopped removed deleted cancelled renamed rescheduled postponed extended instead actually`);

/** A word with one inner letter left out, doubled, or swapped with the next. */
function slipsOf(word: string): string[] {
  return [...word].flatMap((letter, at) => {
    if (at === 0 || at === word.length - 1) return [];
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    return [before + after, before + letter + letter + after, before + after.charAt(0) + letter + after.slice(1)];
  });
}

/** The word that was meant, for use on words that the dictionary lacks. */
export const MEANT: ReadonlyMap<string, string> = new Map(
  [...TELLING].flatMap((word) => slipsOf(word).map((slip) => [slip, word] as const)),
);
