import { z } from 'zod';
import { fitting, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { type ListingArguments, listing, query } from '../../workspace/fields.ts';
import { bestLine, type Passage } from '../../workspace/manual.ts';
import { excerpt, trimmedNotice } from '../../workspace/views.ts';

const LONGEST_SECTION = 6000;

const passageLines =
  (args: ListingArguments & { query: string }) =>
  (passage: Passage): string => {
    const { heading, citation, text } = passage;
    return args.response_format === 'concise'
      ? `• ${heading} (${citation})\n  ${excerpt(bestLine(passage, args.query), 300)}`
      : `## ${heading} (${citation})\n${text.slice(0, LONGEST_SECTION)}${text.length > LONGEST_SECTION ? '… (cut)' : ''}\n`;
  };

export const searchVaylDocs = defineTool({
  name: 'search_vayl_docs',
  title: 'Search the Vayl manual',
  description:
    'Search the manual of this version of Vayl, to answer a question about the product. Cite the page and section given. The detailed format has whole sections.',
  set: 'workspace',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({ query: query().describe('As in "webhook retries".'), ...listing(5) }),

  async run({ services }, args) {
    const found = await services.workspace.manual(args.query);
    const passages = fitting(found.slice(0, args.max_results), passageLines(args), 0.9);
    return { passages, truncated: passages.length < found.length };
  },

  render: ({ passages, truncated }, args) =>
    lines(passages.map(passageLines(args)), truncated && trimmedNotice('more specific words')) ||
    'The manual has nothing on that. Try other words, such as the name of a tool or a setting.',
});
