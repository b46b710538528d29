import { words } from '../text/lexicon.ts';
import { kindOf } from '../text/sorts.ts';
import { isWord, type Token } from '../text/token.ts';
import { AUXILIARIES, SELF } from '../words/function-words.ts';
import { RELATIONS } from '../words/verbs.ts';
import { formOf, mainVerb } from './main-verb.ts';

const DIRECTIONS = words('back up down');
const NOT_PASSIVE = words('rid tired married');
const ARRANGED = words('scheduled booked planned');
const IS: Token = { text: '', gap: '', word: 'is', tag: 'AUX', verb: 'be', name: false, known: true };

/** Spells out the "be" that terse writing shortens or leaves out: "standup's at ten", "pt on warfarin", "got moved". */
export function withBe(tokens: Token[]): Token[] {
  const alone = !tokens.some((token) => isWord(token, AUXILIARIES));
  const spelled = tokens.map((token, i) => spelledOut(token, tokens.slice(i + 1, i + 3), alone));
  if (!alone || spelled.some((token) => token.tag === 'AUX')) return spelled;
  if (isWord(tokens[0], DIRECTIONS) && (isWord(tokens[1], 'to') || isWord(tokens[1], 'on'))) return [IS, ...tokens];

  const verb = mainVerb(tokens);
  const at = tokens.findIndex((token, i) => {
    if (i > 4 || (verb >= 0 && verb < i)) return false;
    const relation = RELATIONS.at([IS, ...tokens.slice(i, i + 3)]);
    const own = i === 0 || (i === 1 && SELF.has(tokens[0]?.word ?? ''));
    if (relation && relation.length > 2) return verb < 0 || verb === i;
    return isWord(token, ARRANGED)
      ? i > 0 && !own && tokens[i + 1]?.tag === 'ADP'
      : (own || (tokens.slice(0, i).every(({ name }) => name) && kindOf(tokens[i + 1]?.word ?? ''))) &&
          verb < 0 &&
          isWord(token, 'on') &&
          i > 0;
  });
  return at < 0 ? tokens : tokens.toSpliced(at, 0, IS);
}

function spelledOut(token: Token, [next, after]: Token[], alone: boolean): Token {
  const as = (word: string, verb: string): Token => ({ ...token, word, verb, tag: 'AUX' });
  const participle = next?.verb && formOf(next) === 'past';
  if (isWord(token, 'got') && participle && !isWord(next, NOT_PASSIVE)) return as('was', 'be');
  if (token.tag !== 'POSS' || !next) return token;
  if (isWord(next, 'been')) return as('has', 'have');
  const takesObject = after !== undefined && (after.name || ['ADP', 'DET', 'PRON'].includes(after.tag));
  const ongoing = next.tag === 'VERB' && formOf(next) === 'ing' && takesObject;
  const verbal =
    ['ADP', 'DET'].includes(next.tag) || isWord(next, 'not') || ongoing || (participle && (!after || takesObject));
  return alone && (verbal || (next.tag === 'NUM' && !after)) ? as('is', 'be') : token;
}
