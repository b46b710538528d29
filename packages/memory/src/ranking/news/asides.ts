import { type Fact, GLOBAL_SCOPE } from '../../fact.ts';
import { terms } from '../../terms.ts';
import { isProper } from '../owner.ts';
import { relatedTerms } from '../words.ts';
import { type Comparison, isTelling, mentions } from './comparison.ts';
import { BYGONE, CHANGE, DEED, KEPT, MOOTED, OTHERS, SUPPOSED, TITLES } from './wording.ts';

/** Whoever a sentence is about is named within this many words. */
const OPENING = 6;

/** Whether a later fact is beside the point, however many words it shares with an answer. */
export function isAside(comparison: Comparison): boolean {
  const { old, later, said, clauses } = comparison;
  if (later.fact.scope !== GLOBAL_SCOPE && later.fact.scope !== old.fact.scope) return true;
  if (areDeclaredApart(later.fact, old.fact)) return true;
  const unreal = SUPPOSED.test(said.split(/[,;]/, 1).join()) || (clauses.length === 0 && MOOTED.test(said));
  const past = BYGONE.test(said) && !CHANGE.test(said);
  return (
    unreal || past || KEPT.test(said) || isAnothers(comparison) || isSibling(comparison) || isOtherAttribute(comparison)
  );
}

/** Whoever gave two facts their slots has said that they are two things. */
export function areDeclaredApart(later: Fact, old: Fact): boolean {
  return later.kind === 'state' && old.kind === 'state' && later.statement === null;
}

/** My neighbour's rent is not mine, Acme's seats are not Globex's, and Mrs Hale is not Mr Hale. */
function isAnothers({ old, later, said }: Comparison): boolean {
  const isNew = (term: string): boolean => !old.fit.held.has(term);
  const isKept = (term: string): boolean => later.fit.held.has(term);
  if (terms(OTHERS.exec(said.split(' ', OPENING).join(' '))?.[0] ?? '').some(isNew)) return true;
  const title = TITLES.find((term) => old.asked.includes(term));
  if (title && !isKept(title) && TITLES.filter(isKept).some(isNew)) return true;

  const { entity } = later.fact;
  if (!isProper(entity) || !later.fit.entity.filter(isTelling).every(isNew)) return false;
  if (isProper(old.fact.entity)) return !old.fit.entity.filter(isTelling).some(isKept);
  return !old.fact.entity && later.fit.attribute.some((term) => old.topic.includes(term));
}

/** "Acme's quote" after "Acme's budget". */
function isOtherAttribute({ old, later, said, namesOld }: Comparison): boolean {
  const { attribute, attributeAsked } = old.fit;
  const asked = attribute.filter(isTelling).flatMap((term) => [term, ...relatedTerms(term)]);
  const own = later.fit.attribute.filter((term) => isTelling(term) && !old.fit.held.has(term));
  return (
    later.fit.entityAsked &&
    attributeAsked > 0 &&
    asked.length > 0 &&
    own.length > 0 &&
    !namesOld &&
    !mentions(said, asked)
  );
}

/** The same word under another qualifier: "the write timeout" after "the read timeout", "order 13" after "order 12". */
function isSibling({ old, later, said }: Comparison): boolean {
  const words = said.toLowerCase().split(/\s+/);
  const subject = [...later.fit.entity, ...later.fit.attribute];
  const qualifies = (word: string): boolean =>
    !DEED.test(word) && terms(word).some((term) => subject.includes(term) && !old.fit.held.has(term));
  return old.asked.some((head, at) => {
    const found = words.findIndex((word) => terms(word).includes(head));
    const [qualifier, number = ''] = [old.asked[at - 1], old.asked[at + 1]];
    if (found < 0) return false;
    if (/^\d/.test(number) && !later.fit.held.has(number) && /^#?\d/.test(words[found + 1] ?? '')) return true;
    return qualifier !== undefined && !later.fit.held.has(qualifier) && qualifies(words[found - 1] ?? '');
  });
}
