/** A Universal Dependencies part of speech, or `POSS` for the possessive 's and `ASIDE` for text in brackets. */
export type Tag = string;

export interface Token {
  /** As written. */
  text: string;
  /** The white space before it. */
  gap: string;
  /** In lower case, with contractions and shorthand spelled out. */
  word: string;
  tag: Tag;
  /** The infinitive, if the word can be a verb. */
  verb: string | null;
  /** Quoted, or capitalised where grammar does not ask for it. The words of a name are never grammar. */
  name: boolean;
  /** Whether the English dictionary has it. */
  known: boolean;
}

export function textOf(tokens: readonly Token[]): string {
  return tokens.map((token, i) => (i === 0 ? '' : token.gap) + token.text).join('');
}

export function isWord(token: Token | undefined, words: ReadonlySet<string> | string): boolean {
  if (!token || token.name) return false;
  return typeof words === 'string' ? token.word === words : words.has(token.word);
}

export function isCapitalised(token: Token): boolean {
  return token.name || (/^\p{Lu}/u.test(token.text) && token.word !== 'i');
}

export function trimPunctuation(tokens: readonly Token[]): Token[] {
  const kept = (token: Token): boolean => token.tag !== 'PUNCT' && token.tag !== 'CCONJ';
  return tokens.slice(Math.max(0, tokens.findIndex(kept)), tokens.findLastIndex(kept) + 1);
}

/** The runs of tokens between separators. */
export function splitAt(tokens: readonly Token[], separates: (token: Token, at: number) => boolean): Token[][] {
  const runs: Token[][] = [[]];
  tokens.forEach((token, at) => {
    if (separates(token, at)) runs.push([]);
    else runs.at(-1)?.push(token);
  });
  return runs.filter((run) => run.length > 0);
}
