import { Lexer, type Token, Tokenizer, type TokensList } from 'marked';
import { BadFile, linesIn } from '../text-file.ts';

const DEEPEST = 16;
/** No note can have more. */
const MOST_LINES = 10_000;
const BREAKS_RUN = /^[\s>]*(?:$|[-*+#]|\d+[.)])|\|/;

/** Under a list item, each line of such a run would cost as much as all those before it. */
function checkRuns(markdown: string): void {
  let start = 0;
  for (const [index, line] of markdown.split('\n').entries()) {
    if (BREAKS_RUN.test(line)) start = index;
    if (index - start > MOST_LINES) throw new BadFile(start + 1, `a paragraph may have ${MOST_LINES} lines.`);
  }
}

/** A document's blocks. Left to itself, marked takes quadratic time or memory over the shapes handled here. */
export function blocksOf(markdown: string): Token[] {
  checkRuns(markdown);
  const blocks: Token[] = [];
  const refusal = (cause: string) => new BadFile(1 + linesIn(blocks.map(({ raw }) => raw).join('')), cause);
  let depth = 0;

  class BoundedTokenizer extends Tokenizer {
    /** Within a list it would look for the underline again from every line. */
    override lheading(source: string) {
      return depth > 1 ? undefined : super.lheading(source);
    }

    /** Each row is padded to the width of the header. */
    override table(source: string) {
      const [table = '', header = ''] = this.rules.block.table.exec(source) ?? [];
      const cells = (header.split('|').length - 1) * linesIn(table);
      if (cells > 2 * table.length) throw refusal("this table's rows have far fewer cells than its header.");
      return table ? super.table(source) : undefined;
    }
  }

  class BoundedLexer extends Lexer {
    override blockTokens(source: string, tokens?: Token[], clipped?: boolean): TokensList {
      if (depth++ > DEEPEST) throw refusal(`lists and quotes are nested more than ${DEEPEST} levels deep.`);
      const read = super.blockTokens(source, tokens as TokensList, clipped);
      depth--;
      return read as TokensList;
    }
  }

  return new BoundedLexer({ gfm: true, tokenizer: new BoundedTokenizer() }).blockTokens(markdown, blocks);
}
