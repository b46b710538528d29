import { listCustomers, messagesOfConversation, openSpace, type Transaction, type UserReach } from '@vayl/db';
import { terms } from '@vayl/memory';
import { DEFAULT_USER } from '../access/caller.ts';
import type { Call } from '../pipeline/call.ts';
import { equation } from '../replies/lines.ts';
import { theConversation } from './conversation.ts';
import { reachOf } from './fields.ts';
import { findKnowledge } from './knowledge.ts';
import { bestLine } from './manual.ts';
import { overviewLines, overviewOf } from './overview.ts';
import { FINDERS } from './records/index.ts';
import { meaningOf } from './search.ts';
import { excerpt, quoted } from './views.ts';

/** Something that an answer can cite. */
export interface Source {
  type: 'fact' | 'message' | 'escalation' | 'unanswered_question' | 'overview' | 'manual';
  /** A fact's, message's or escalation's id, or a page of the manual. */
  id: string | number | null;
  user_id: string | null;
  text: string;
}

export interface Asked {
  question: string;
  conversation_id?: string | undefined;
  user_id?: string | undefined;
}

const MOST = { fact: 10, message: 200, record: 5, manual: 2, sources: 30 };

/** Facts do not contain their `user_id`, so a question that names customers is held to them. */
async function customersNamed(tx: Transaction, question: string, reach: UserReach): Promise<string[]> {
  const words = question.match(/[\p{L}\p{N}]+(?:[_.@:-][\p{L}\p{N}]+)*/gu) ?? [];
  const candidates = words
    .flatMap((word) => [word, word.toLowerCase()])
    .filter((word) => word !== DEFAULT_USER && (reach === null || reach.includes(word)));
  return (await listCustomers(tx, { reach: candidates, since: 0, limit: MOST.record })).map(({ userId }) => userId);
}

async function transcriptOf(call: Call, tx: Transaction, conversation_id: string, user_id: string | undefined) {
  const { ref } = await theConversation(call, tx, { conversation_id, user_id });
  const messages = await messagesOfConversation(openSpace(tx, ref), conversation_id, { after: 0, limit: MOST.message });
  const said = messages.toReversed().flatMap(({ id, speaker, text }): Source[] => {
    const words = text && `${excerpt(speaker ?? 'someone', 60)} said ${quoted(text, 500)}`;
    return words ? [{ type: 'message', id, user_id: ref.userId, text: words }] : [];
  });
  return { customer: ref.userId, said };
}

/** What the caller may read that bears on a question, best first. */
export async function gatherSources(call: Call, { question, conversation_id, user_id }: Asked): Promise<Source[]> {
  const wanted = terms(question);
  const overlap = (text: string): number => new Set(terms(text).filter((term) => wanted.includes(term))).size;
  const meaning = await meaningOf(call, question);

  const records = await call.read(async (tx): Promise<Source[]> => {
    const transcript = conversation_id === undefined ? null : await transcriptOf(call, tx, conversation_id, user_id);
    const allowed = reachOf(call, { user_id });
    const named = transcript ? [transcript.customer] : await customersNamed(tx, question, allowed);
    const reach = named.length > 0 ? named : allowed;

    // A question about a kind of record asks for the latest of them; otherwise they must share its words.
    const recordsOf = async (type: 'escalation' | 'unanswered_question', about: string): Promise<Source[]> => {
      const search = { tx, reach, since: 0, limit: MOST.record, query: question, facts: async () => [] };
      const found = await FINDERS[type]({ ...search, terms: overlap(about) > 0 ? [] : [question, ...wanted] });
      return found.map(({ id, user_id, summary }) => ({ type, id, user_id, text: `${about}: ${summary}` }));
    };
    const [{ facts }, overview, escalations, unanswered] = await Promise.all([
      findKnowledge(tx, { reach, terms: wanted, categories: [], meaning }, MOST.fact),
      overviewOf(tx, reach),
      recordsOf('escalation', 'escalation awaiting approval'),
      recordsOf('unanswered_question', 'unanswered question'),
    ]);
    return [
      ...facts.map((fact): Source => ({ type: 'fact', id: fact.id, user_id: fact.user_id, text: equation(fact) })),
      ...(transcript?.said ?? []),
      ...overviewLines(overview)
        .filter((text) => overlap(text) > 0)
        .map((text): Source => ({ type: 'overview', id: null, user_id: null, text })),
      ...escalations,
      ...unanswered,
    ];
  });

  // The manual shares some word with nearly any question, so it counts only where it has all of them.
  const passages = (await call.services.workspace.manual(question))
    .filter(({ heading, text }) => overlap(`${heading} ${text}`) === new Set(wanted).size)
    .slice(0, MOST.manual)
    .map(
      (passage): Source => ({
        type: 'manual',
        id: passage.citation,
        user_id: null,
        text: excerpt(bestLine(passage, question), 800),
      }),
    );
  const ranked = records.sort((a, b) => overlap(b.text) - overlap(a.text)).slice(0, MOST.sources);
  return [...ranked, ...passages];
}
