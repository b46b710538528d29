import { listUnanswered, openMatches } from '@vayl/db';
import { viewOf } from '../../replies/fact-view.ts';
import { equation } from '../../replies/lines.ts';
import { quoted } from '../views.ts';
import { findConversations } from './conversations.ts';
import { findCustomers } from './customers.ts';
import { findDecisions } from './decisions.ts';
import { findEscalations } from './escalations.ts';
import { type Finder, placed } from './record.ts';

const findFactsIn =
  (category: string): Finder =>
  async ({ tx, facts, limit }) => {
    const found = await openMatches(tx, (await facts([category, `${category}s`])).slice(0, limit));
    return found.map(({ ref, fact }) => ({
      id: fact.id,
      ...placed(ref, fact.learnedAt),
      summary: equation(fact, 120),
      details: { fact: viewOf(fact, tx.tenant.now) },
    }));
  };

const findUnanswered: Finder = async (search) =>
  (await listUnanswered(search.tx, search, search.terms)).map(({ id, ref, text, asked, lastAt }) => ({
    id,
    ...placed(ref, lastAt),
    summary: `${quoted(text, 200)}${asked > 1 ? ` (asked ${asked} times)` : ''}`,
    details: { question: text, asked },
  }));

export const FINDERS = {
  escalation: findEscalations,
  conversation: findConversations,
  customer: findCustomers,
  lead: findFactsIn('lead'),
  appointment: findFactsIn('appointment'),
  decision: findDecisions,
  unanswered_question: findUnanswered,
} satisfies Record<string, Finder>;

export type RecordType = keyof typeof FINDERS;
export const RECORD_TYPES = Object.keys(FINDERS) as [RecordType, ...RecordType[]];
