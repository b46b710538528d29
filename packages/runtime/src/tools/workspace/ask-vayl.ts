import type { Instant } from '@vayl/memory';
import type { Citable } from '@vayl/models';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { countTokens } from '../../pipeline/call.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { customer } from '../../workspace/fields.ts';
import { gatherSources, type Source } from '../../workspace/sources.ts';
import { quoted } from '../../workspace/views.ts';

const CITED_WITHOUT_A_MODEL = 6;

type Citation = Source & { n: number };

/** The answerer reads facts and names those that it used, so each source goes to it as a note. */
function asNote({ n, type, user_id, text }: Citation, now: Instant): Citable {
  return { id: n, subject: type, value: text, entity: user_id, kind: 'note', validFrom: now };
}

const about = ({ user_id, text }: Source): string => (user_id === null ? text : `For ${quoted(user_id)}, ${text}`);

export const askVayl = defineTool({
  name: 'ask_vayl',
  title: 'Ask about the workspace',
  description:
    "One collected answer, with citations, from customers' facts, escalations, unanswered questions, the workspace's state and the manual. It may call a chat model and has a tighter rate limit, so prefer the search tools when you know what to look for.",
  set: 'workspace',
  capability: 'read',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({
    question: field.question(),
    conversation_id: field.name().optional().describe('Ask about this conversation and its customer.'),
    user_id: customer(),
  }),

  async run(call, args): Promise<{ answer: string | null; citations: Citation[]; answered_by: 'model' | 'ranking' }> {
    const { chat } = call.services;
    const sources = (await gatherSources(call, args)).map((source, index) => ({ ...source, n: index + 1 }));
    call.note({ sources: sources.length });
    const [best] = sources;
    if (!chat || !best) {
      const citations = sources.slice(0, CITED_WITHOUT_A_MODEL);
      return { answer: best ? `${about(best)} [1]` : null, citations, answered_by: 'ranking' };
    }
    const notes = sources.map((source) => asNote(source, call.now));
    const { text, restsOn, usage } = await chat.answerer(args.question, notes, call.now);
    countTokens(call, usage);
    const citations = sources.filter(({ n }) => restsOn.includes(n));
    return {
      answer: text && `${text} ${citations.map(({ n }) => `[${n}]`).join('')}`,
      citations,
      answered_by: 'model',
    };
  },

  render({ answer, citations, answered_by }) {
    if (answer === null) {
      return "I don't know: nothing that you may read answers that. Try search_knowledge or search_tenant_records with other words.";
    }
    const where = ({ type, id }: Source) => (type === 'manual' ? id : typeof id === 'number' ? `${type} #${id}` : type);
    return lines(
      answer,
      answered_by === 'model' ? 'Sources:' : 'No chat model is configured, so that is the best-ranked record. Sources:',
      citations.map((citation) => `[${citation.n}] ${where(citation)}: ${about(citation)}`),
    );
  },
});
