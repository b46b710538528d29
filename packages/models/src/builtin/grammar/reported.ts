import { words } from '../text/lexicon.ts';
import { isWord, type Token } from '../text/token.ts';
import { HEARSAY } from '../words/discourse.ts';
import { COPULAS } from '../words/function-words.ts';
import { REPORTS } from '../words/verbs.ts';
import type { Mark } from './clause.ts';
import { mainVerb } from './main-verb.ts';

const DENYING = words('not never no nobody none');
const REPORTERS = words('he she they');

/** What is reported in "Ana says (that) the deadline is Friday", or else the whole clause. */
export function reported(tokens: Token[], marks: Set<Mark>): Token[] {
  const hearsay = tokens.findIndex((token, i) => isWord(token, HEARSAY) && isWord(tokens[i + 1], 'that'));
  if (hearsay >= 0) {
    marks.add('hedge');
    return tokens.slice(hearsay + 2);
  }
  const at = tokens.findIndex((_, i) => i > 0 && i < 5 && REPORTS.at(tokens, i));
  const report = at > 0 && tokens[at]?.word !== tokens[at]?.verb ? REPORTS.at(tokens, at) : undefined;
  if (!report || tokens.slice(0, at).some((token) => isWord(token, DENYING) || isWord(token, COPULAS))) return tokens;
  const told = tokens.slice(at + report.length + Number(isWord(tokens[at + report.length], 'that')));
  const verb = mainVerb(told);
  if (verb <= 0 || verb === told.length - 1) return tokens;
  if (report.meaning === 'hedge') marks.add('hedge');
  return isWord(told[0], REPORTERS) ? [...tokens.slice(0, at), ...told.slice(1)] : told;
}
