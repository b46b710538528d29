import type { Instant } from '@vayl/memory';
import { and, count, countDistinct, gte, sql } from 'drizzle-orm';
import type { Transaction } from '../connection/transaction.ts';
import { facts } from '../schema/facts.ts';
import { spaces } from '../schema/spaces.ts';
import { deliveries } from '../schema/webhooks.ts';
import { acknowledgements, actions, conversations, questions } from '../schema/workspace.ts';
import { isWaitingAction } from './actions.ts';
import { customerSpaces } from './customers.ts';
import { itsAcknowledgement, openEscalation } from './escalations.ts';
import { type UserReach, within } from './reach.ts';

/** Counts what is within reach now, and what has been active since an instant. It decrypts nothing. */
export async function countWorkspace(tx: Transaction, reach: UserReach, since: Instant) {
  const [[held], [escalated], recentConversations, recentUnanswered, waitingActions, pendingDeliveries] =
    await Promise.all([
      tx.db
        .select({ customers: countDistinct(spaces.user), facts: sql`sum(${spaces.liveFacts})`.mapWith(Number) })
        .from(spaces)
        .where(customerSpaces(tx, reach)),
      tx.db
        .select({ open: count(), acknowledged: count(acknowledgements.fact) })
        .from(facts)
        .leftJoin(acknowledgements, itsAcknowledgement)
        .where(openEscalation(tx, reach)),
      tx.db.$count(conversations, and(within(tx, conversations, reach), gte(conversations.lastAt, since))),
      tx.db.$count(questions, and(within(tx, questions, reach), gte(questions.lastAt, since))),
      tx.db.$count(actions, and(within(tx, actions, reach), isWaitingAction)),
      tx.db.$count(deliveries, and(within(tx, deliveries, reach), sql`${deliveries.nextAt} is not null`)),
    ]);
  const { open = 0, acknowledged = 0 } = escalated ?? {};
  return {
    customers: held?.customers ?? 0,
    facts: held?.facts ?? 0,
    open_escalations: open,
    unacknowledged_escalations: open - acknowledged,
    recent_conversations: recentConversations,
    recent_unanswered_questions: recentUnanswered,
    waiting_actions: waitingActions,
    pending_deliveries: pendingDeliveries,
  };
}
