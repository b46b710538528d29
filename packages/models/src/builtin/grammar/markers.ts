import { type Match, words } from '../text/lexicon.ts';
import { isWord, type Token } from '../text/token.ts';
import { LEAD_INS, MARKERS } from '../words/discourse.ts';
import { COPULAS, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import type { Mark } from './clause.ts';

const SOFTENERS = words('kind sort');
/** Introductions that are never the first word of a subject or a verb. */
const INTERJECTIONS = words(
  'ok okay oh ah um hmm well yes yeah yep yup so and but then plus sorry oops whoops ugh wow especially',
);

/** Takes the adverbs and asides out of a run of tokens, and records what they said in `marks`. */
export function withoutMarkers(tokens: readonly Token[], marks: Set<Mark>): Token[] {
  const kept: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token || token.tag === 'ASIDE') continue;
    const marker = markerAt(tokens, at, kept.at(-1));
    if (!marker || marker.meaning === 'none') {
      kept.push(token);
      continue;
    }
    at += marker.length - 1;
    if (marker.meaning === 'never') kept.push({ ...token, word: 'not', tag: 'PART', verb: null });
    if (marker.meaning === 'bygone') marks.add('formerly');
    if (marker.meaning !== 'filler') marks.add(marker.meaning === 'never' ? 'ceased' : marker.meaning);
  }
  return kept;
}

function markerAt(tokens: readonly Token[], at: number, before: Token | undefined): ReturnType<typeof MARKERS.at> {
  const [token, next] = [tokens[at], tokens[at + 1]];
  if (isWord(token, 'too') && next && next.tag !== 'PUNCT' && next.tag !== 'ADP') return undefined;
  // "kind of" softens a verb in "I kind of like it", but is a noun in "the kind of music".
  const verbal = isWord(before, SUBJECT_PRONOUNS) || isWord(before, COPULAS) || isWord(before, 'have');
  if (verbal && isWord(token, SOFTENERS) && isWord(next, 'of')) return filler(2);
  if (verbal && (isWord(token, 'much') || (isWord(token, 'since') && isWord(before, 'have')))) return filler(1);
  const marker = MARKERS.at(tokens, at);
  return marker?.meaning === 'possible' && next?.tag === 'NUM' ? undefined : marker;
}

function filler(length: number): Match<'filler'> {
  return { meaning: 'filler', length };
}

/** Takes the introductions off the front of a phrase, and records what they said in `marks`. */
export function withoutLeadIns(tokens: readonly Token[], marks: Set<Mark>): Token[] {
  const adverb = LEAD_INS.at(tokens) ? 0 : (MARKERS.at(tokens)?.length ?? 0);
  const lead = LEAD_INS.at(tokens, adverb);
  if (!lead) return [...tokens];
  if (lead.meaning === 'topic') return [];
  const rest = tokens.slice(adverb + lead.length);
  const clauseFollows =
    ['PRON', 'DET'].includes(rest[0]?.tag ?? '') && rest.some((token) => token.tag === 'AUX' || token.tag === 'VERB');
  // "Update" introduces "update we moved", but is the verb of "update the docs".
  const certain = lead.length > 1 || lead.meaning === 'supposing' || isWord(tokens[adverb], INTERJECTIONS);
  if (rest.length > 0 && !certain && !clauseFollows && !LEAD_INS.at(rest) && !MARKERS.at(rest)) return [...tokens];
  if (lead.length === 1 && isWord(tokens[adverb], 'no') && rest.length > 0 && !isWord(rest[0], SUBJECT_PRONOUNS))
    return [...tokens];
  withoutMarkers(tokens.slice(0, adverb), marks);
  if (lead.meaning !== 'filler') marks.add(lead.meaning);
  return withoutLeadIns(rest, marks);
}
