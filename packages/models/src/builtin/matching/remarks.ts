import type { Fact } from '@vayl/memory';
import type { Assertion, State } from '../assertion.ts';
import { sentences } from '../text/sentences.ts';
import { fit, kindOf, shapesOf } from '../text/sorts.ts';
import { isProperNoun } from '../text/tagger.ts';
import type { Token } from '../text/token.ts';

/**
 * Whether a statement only remarks on a slot's value and offers no other: "the deadline is tight" after "the deadline
 * is Friday", "the database is 2 TB" after "the database is Postgres".
 */
export function isRemark(state: Assertion<State>, held: Fact): boolean {
  if (state.old || state.holds === 'many' || fit(state.value, held.value) === 2) return false;
  const measured = [state.value, held.value].filter(
    (value) => shapesOf(value).length > 0 && !/^\p{Lu}\p{L}+ \p{Lu}/u.test(value),
  );
  const unlike = fit(state.value, held.value) === 0 && measured.length > 0;
  if (state.renewed) return unlike && measured.includes(state.value);
  if (unlike) return !(state.change && measured.length === 1 && measured[0] === held.value);
  const words = plainWords(state.value);
  if (!words || plainWords(held.value) || state.change) return false;
  const indefinite = [' a ', ' an '].some((article) => state.statement.includes(article + state.value));
  return indefinite || words.at(-1)?.tag === 'ADJ' || state.attribute === 'location';
}

/** The words of a value, if they are all ordinary ones and name nothing. */
function plainWords(value: string): Token[] | undefined {
  const tokens = kindOf(value) ? [] : (sentences(`it is ${value}`)[0]?.tokens.slice(2) ?? []);
  const plain = tokens.length > 0 && tokens.every((token) => token.known && !token.name && !isProperNoun(token));
  return plain && shapesOf(value).length === 0 ? tokens : undefined;
}
