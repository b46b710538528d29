import { Tokenizer, TokenParser, type TokenParserOptions, TokenType } from '@streamparser/json';
import { BadFile } from '../text-file.ts';

const DEEPEST = 32;
const LONGEST_RECORD = 5_000_000;

/** A 64-bit id stays text. As a number it would be rounded, and two users would become one. */
class ExactTokenizer extends Tokenizer {
  protected override parseNumber(digits: string): number {
    const rounded = /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));
    return rounded ? (digits as unknown as number) : Number(digits);
  }
}

/** A streaming parser that counts lines, and refuses nesting or a record too large to hold. */
export function createParser(options: TokenParserOptions, onValue: TokenParser['onValue']) {
  const [tokenizer, values] = [new ExactTokenizer({ separator: '' }), new TokenParser(options)];
  const opened: number[] = [];
  let held = 0;

  values.onValue = onValue;
  tokenizer.onToken = (read) => {
    const { token } = read;
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) opened.push(parser.line);
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET)
      parser.began = opened.pop() ?? parser.line;
    if (opened.length > DEEPEST) throw new BadFile(parser.line, `it is nested more than ${DEEPEST} levels deep.`);
    if (options.keepStack === false) parser.release();
    values.write(read);
  };

  const located = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      if (error instanceof BadFile) throw error;
      const cause = (error as Error).message.replace(/ (at (chunk )?position|in state).*/s, '');
      throw new BadFile(parser.line, `this is not JSON (${cause.slice(0, 100)}).`);
    }
  };

  const parser = {
    line: 1,
    /** The line on which the object or list that closed last was opened. */
    began: 1,
    /** Says that what was read so far is no longer held. */
    release(): void {
      held = 0;
    },
    write(text: string): void {
      for (const piece of text.split(/(?<=\n)/)) {
        held += piece.length;
        located(() => tokenizer.write(piece));
        if (held > LONGEST_RECORD) throw new BadFile(parser.line, `a record may have ${LONGEST_RECORD} characters.`);
        if (piece.endsWith('\n')) parser.line++;
      }
    },
    end(): void {
      if (opened.length > 0) throw new BadFile(opened.at(-1) ?? null, 'the file ends before this is closed.');
      located(() => tokenizer.end());
    },
  };
  return parser;
}
