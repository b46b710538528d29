import { isWord, type Token } from '../text/token.ts';
import { LEAD_INS, MARKERS } from '../words/discourse.ts';
import { COPULAS, SUBJECT_PRONOUNS } from '../words/function-words.ts';
import type { Mark } from './clause.ts';
import { mainVerb } from './main-verb.ts';

/** Takes the adverbs and asides out of a run of tokens, and records what they said in `marks`. */
export function withoutMarkers(tokens: readonly Token[], marks: Set<Mark>): Token[] {
  const kept: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token || token.tag === 'ASIDE') continue;
    const marker = MARKERS.at(tokens, at) ?? softener(tokens, at, kept.at(-1));
    const degree = token.word === 'too' && ['ADJ', 'ADV'].includes(tokens[at + 1]?.tag ?? '');
    if (!marker || degree) {
      kept.push(token);
      continue;
    }
    at += marker.length - 1;
    if (marker.meaning === 'never') kept.push({ ...token, word: 'not', tag: 'PART' });
    if (marker.meaning !== 'filler') marks.add(marker.meaning === 'never' ? 'ceased' : marker.meaning);
  }
  return kept;
}

/** "kind of" softens a verb in "I kind of like it", but is a noun in "the kind of music". */
function softener(tokens: readonly Token[], at: number, before: Token | undefined) {
  const verbal = isWord(before, SUBJECT_PRONOUNS) || isWord(before, COPULAS) || isWord(before, 'have');
  const softens = (isWord(tokens[at], 'kind') || isWord(tokens[at], 'sort')) && isWord(tokens[at + 1], 'of');
  if (verbal && softens) return { meaning: 'filler', length: 2 } as const;
  return verbal && isWord(tokens[at], 'much') ? ({ meaning: 'filler', length: 1 } as const) : undefined;
}

/** Takes the introductions off the front of a phrase. One that might be its subject or verb stays. */
export function withoutLeadIns(tokens: readonly Token[], marks: Set<Mark>): Token[] {
  const marker = MARKERS.at(tokens);
  const lead = LEAD_INS.at(tokens, marker && !LEAD_INS.at(tokens) ? marker.length : 0);
  if (!lead) return [...tokens];
  if (lead.meaning === 'topic') return [];
  const skipped = marker && !LEAD_INS.at(tokens) ? marker.length : 0;
  const rest = tokens.slice(skipped + lead.length);
  const first = tokens[skipped];
  const ambiguous =
    lead.length === 1 && lead.meaning !== 'supposing' && ['NOUN', 'VERB', 'ADJ'].includes(first?.tag ?? '');
  const clauseFollows = ['PRON', 'DET'].includes(rest[0]?.tag ?? '') && mainVerb(withoutMarkers(rest, new Set())) > 0;
  if (rest.length > 0 && (ambiguous || first?.verb) && lead.length === 1 && !clauseFollows) {
    if (lead.meaning !== 'supposing' && first?.tag !== 'INTJ') return [...tokens];
  }
  withoutMarkers(tokens.slice(0, skipped), marks);
  if (lead.meaning !== 'filler') marks.add(lead.meaning);
  return withoutLeadIns(rest, marks);
}
