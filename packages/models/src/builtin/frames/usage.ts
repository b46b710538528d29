import { MEDICATION, type Meaning, USES } from '../assertion.ts';
import { isEvent } from '../grammar/clause.ts';
import { bare, beforeComment, complementOf, itemsOf, nameOf } from '../grammar/phrases.ts';
import { attributeOf, isNounPhrase, isSelf } from '../grammar/topic.ts';
import { words } from '../text/lexicon.ts';
import { kindOf, shapesOf } from '../text/sorts.ts';
import { isWord, type Token } from '../text/token.ts';
import { ATTRIBUTES, SEVERAL } from '../words/kinds.ts';
import { TAKES, USES as USE_VERBS } from '../words/verbs.ts';
import type { Frame } from './frame.ts';

const COMMENTS = words('which because when since unless');
const PRESCRIBING = words('prescribe start add put');

/** "takes metformin 500 mg twice daily" */
export const medication: Frame = (clause) => {
  const { subject, predicate } = clause;
  const prescribed = clause.voice === 'passive' && PRESCRIBING.has(predicate[1]?.verb ?? '');
  if (
    prescribed &&
    kindOf(nameOf(subject)) === MEDICATION &&
    !predicate.some((token) => token.name || token.tag === 'NUM')
  )
    return [{ act: 'state', entity: null, attribute: MEDICATION, value: nameOf(subject), holds: 'many' }];
  const match = TAKES.at(predicate);
  const verb = predicate[0]?.verb ?? '';
  if (!match || !isNounPhrase(subject) || (isEvent(clause) && (verb === 'take' || verb === 'use'))) return undefined;
  const rest = beforeComment(predicate.slice(match.length), COMMENTS);
  const on = rest.findIndex((token, i) => i > 0 && i < 3 && isWord(token, 'on') && PRESCRIBING.has(verb));
  const items = itemsOf(rest.slice(on + 1));
  const isDrug = (item: Token[]): boolean => {
    const unheardOf = item[0]?.known === false && item[0].tag !== 'NUM' && (verb === 'take' || verb === 'prescribe');
    return unheardOf || kindOf(nameOf(item)) === MEDICATION || shapesOf(nameOf(item)).includes('dose');
  };
  if (!items[0] || !isDrug(items[0])) return undefined;
  const doctor = PRESCRIBING.has(verb) && subject.some((token) => ['dr', 'dr.', 'doctor', 'gp'].includes(token.word));
  const drugs = items.every(isDrug) ? items : [rest.slice(on + 1)];
  return drugs.map((item) => ({
    act: 'state',
    attribute: MEDICATION,
    value: nameOf(item),
    holds: 'many',
    ...(doctor && { entity: null }),
  }));
};

/** "We use Jest for unit tests and Playwright for the browser" */
export const usage: Frame = ({ subject, predicate, tense, voice, marks }) => {
  const lasting = marks.has('formerly') || marks.has('ceased') || marks.has('begun') || voice === 'passive';
  if (!isNounPhrase(subject) || (tense === 'past' && !lasting)) return undefined;
  if (voice === 'passive' && isWord(predicate[1], 'used') && isWord(predicate[2], 'for')) {
    return [
      { act: 'state', entity: null, attribute: attributeOf(predicate.slice(3)), value: nameOf(subject), holds: 'one' },
    ];
  }
  const match = USE_VERBS.at(predicate);
  const rest = match ? beforeComment(predicate.slice(match.length), COMMENTS) : [];
  const tool = nameOf(itemsOf(complementOf(rest).object)[0] ?? []);
  const plain = predicate[0]?.verb === 'use';
  // "Is on" and "runs" have many senses, so they count only before a well-known tool.
  const vague =
    match?.length === 1 || (predicate[0]?.verb === 'be' && voice !== 'passive') || shapesOf(tool).length > 0;
  if (tool === '' || (!plain && vague && !kindOf(tool))) return undefined;

  const uses = usesIn(rest);
  return uses.map(({ value, role }, i): Meaning => {
    const kind = kindOf(value);
    const several = uses.some(
      (other, j) => j !== i && other.role === role && (role !== '' || kindOf(other.value) === kind),
    );
    if (role) return { act: 'state', attribute: role, value, holds: several ? 'many' : 'one' };
    const [noun = '', number = ''] = value.split(' ');
    if (ATTRIBUTES.has(noun) && /^\d/.test(number)) return { act: 'state', attribute: noun, value, holds: 'one' };
    if (!kind)
      return { act: 'state', attribute: null, fallback: USES, value, holds: plain || several ? 'many' : 'unsure' };
    const open = SEVERAL.has(kind) && plain && (isSelf(subject) || kind !== 'database');
    return { act: 'state', attribute: kind, value, holds: several ? 'many' : open ? 'unsure' : 'one' };
  });
};

/** Each tool with its purpose. Tools may share one ("A and B for tests"), and one may have two ("A for jobs and mail"). */
function usesIn(tokens: Token[]): { value: string; role: string }[] {
  const uses: { value: string; role: string }[] = [];
  for (const item of itemsOf(tokens)) {
    const { object, phrases } = complementOf(item);
    const purpose = item.findIndex(
      (token) => phrases.some(({ all }) => all[0] === token) && ['for', 'as', 'to', 'on', 'in'].includes(token.word),
    );
    const previous = uses.at(-1);
    if (previous?.role && purpose < 0 && !kindOf(nameOf(object)) && !bare(object)[0]?.name) {
      uses.push({ value: previous.value, role: attributeOf(item) });
    } else if (purpose < 0) uses.push({ value: nameOf(item), role: '' });
    else uses.push({ value: nameOf(item.slice(0, purpose)), role: attributeOf(item.slice(purpose + 1)) });
  }
  return uses.map((use, i) => ({ ...use, role: uses.slice(i).find(({ role }) => role)?.role ?? '' }));
}
