import { MEDICATION, type Meaning, USES } from '../assertion.ts';
import { bare, complementOf, itemsOf, nameOf } from '../grammar/phrases.ts';
import { kindOf, shapesOf } from '../matching/sorts.ts';
import { isWord, type Token } from '../text/token.ts';
import { SEVERAL } from '../words/kinds.ts';
import { TAKES, USES as USE_VERBS } from '../words/verbs.ts';
import { attributeOf, type Frame, isNounPhrase, isSelf } from './frame.ts';

/** "takes metformin 500 mg twice daily" */
export const medication: Frame = ({ subject, predicate }) => {
  const match = TAKES.at(predicate);
  if (!match || !isNounPhrase(subject)) return undefined;
  const rest = predicate.slice(match.length);
  const on = rest.findIndex((token) => isWord(token, 'on'));
  const items = itemsOf(on > 0 && on < 3 ? rest.slice(on + 1) : rest);
  const isDrug = (item: Token[]): boolean =>
    kindOf(nameOf(item)) === MEDICATION || (item[0]?.tag !== 'NUM' && shapesOf(nameOf(item)).includes('dose'));
  if (!items[0] || !isDrug(items[0])) return undefined;
  const doctor =
    ['prescribe', 'start', 'add'].includes(predicate[0]?.verb ?? '') && /^dr\b/i.test(subject[0]?.word ?? '');
  return items.filter(isDrug).map((item) => ({
    act: 'state',
    attribute: MEDICATION,
    value: nameOf(item),
    holds: 'many',
    ...(doctor && { entity: null }),
  }));
};

/** "We use Jest for unit tests and Playwright for the browser" */
export const usage: Frame = ({ subject, predicate, tense, marks }) => {
  if (!isNounPhrase(subject) || (tense === 'past' && !marks.has('formerly') && !marks.has('ceased'))) return undefined;
  if (predicate[0]?.verb === 'be' && isWord(predicate[1], 'used') && isWord(predicate[2], 'for')) {
    return [
      { act: 'state', entity: null, attribute: attributeOf(predicate.slice(3)), value: nameOf(subject), holds: 'one' },
    ];
  }
  const match = USE_VERBS.at(predicate);
  if (!match) return undefined;
  const items = itemsOf(predicate.slice(match.length)).map((item) => ({ item, ...complementOf(item) }));
  const [first] = items;
  if (!first || first.object.length === 0) return undefined;
  const plain = predicate[0]?.verb === 'use';
  if (
    !plain &&
    !kindOf(nameOf(first.object)) &&
    (predicate[0]?.verb === 'be' || shapesOf(nameOf(first.object)).length > 0)
  )
    return undefined;

  const uses: { value: string; role: string }[] = [];
  for (const { item, object, phrases } of items) {
    const purpose = phrases.findIndex(({ preposition }) => ['for', 'as', 'to'].includes(preposition));
    const previous = uses.at(-1);
    // In "for caching and sessions" the second item is another purpose.
    if (previous?.role && purpose < 0 && !kindOf(nameOf(object)) && !bare(object)[0]?.name) {
      uses.push({ value: previous.value, role: attributeOf(item) });
      continue;
    }
    const detail = purpose < 0 ? [] : phrases.slice(0, purpose).flatMap(({ all }) => all);
    const role =
      purpose < 0
        ? ''
        : attributeOf(
            phrases
              .slice(purpose)
              .flatMap(({ all }) => all)
              .slice(1),
          );
    uses.push({ value: nameOf([...object, ...detail]), role });
  }
  const roles = uses.map((use, i) => use.role || (uses.slice(i).find(({ role }) => role)?.role ?? ''));
  return uses.map(({ value }, i): Meaning => {
    const role = roles[i] ?? '';
    const kind = kindOf(value);
    const several = uses.some((other, j) => j !== i && (role ? roles[j] === role : kindOf(other.value) === kind));
    if (role) return { act: 'state', attribute: role, value, holds: several ? 'many' : 'one' };
    if (!kind) return { act: 'state', attribute: null, fallback: USES, value, holds: 'many' };
    const holds = several
      ? 'many'
      : SEVERAL.has(kind) && (isSelf(subject) || kind !== 'database') && plain
        ? 'unsure'
        : 'one';
    return { act: 'state', attribute: kind, value, holds };
  });
};
