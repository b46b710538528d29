import type { Listing, SpaceName, Transaction } from '@vayl/db';
import { type Instant, iso } from '@vayl/memory';
import type { SpaceArguments } from '../../arguments/fields.ts';
import type { Scored } from '../search.ts';
import { type Layout, minute, quoted, spaceView } from '../views.ts';

/** What every kind of record has in common. */
export interface TenantRecord extends SpaceArguments {
  type: string;
  id: string | number;
  at: string;
  /** One line, safe to show. */
  summary: string;
  details: object;
}

export interface RecordSearch extends Listing {
  tx: Transaction;
  /** Null when the caller wants the latest records, whatever they say. */
  query: string | null;
  terms: string[];
  /** The current facts that match the query, best first. With categories, only facts in one of them. */
  facts(categories?: string[]): Promise<Scored[]>;
}

/** Finds up to `limit` records of one type, best or latest first. */
export type Finder = (search: RecordSearch) => Promise<Omit<TenantRecord, 'type'>[]>;

export const placed = (space: SpaceName, at: Instant) => ({ ...spaceView(space), at: iso(at) });

export const recordLayout: Layout<TenantRecord> = {
  line({ type, id, user_id, at, summary }) {
    const name = typeof id === 'number' ? `#${id}` : quoted(id);
    const label = type === 'unanswered_question' || type === 'customer' ? type : `${type} ${name}`;
    return `• ${label} [${quoted(user_id)}, ${minute(at)}] ${summary}`;
  },
  details: ({ agent_id, run_id, at, details }) => ({ agent_id, run_id, at, ...details }),
};
