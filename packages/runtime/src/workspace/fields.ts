import type { UserReach } from '@vayl/db';
import { z } from 'zod';
import * as field from '../arguments/fields.ts';
import type { Call } from '../pipeline/call.ts';

export const MOST_RESULTS = 100;

/** What every list and search tool takes. */
export const listing = (results = 10) => ({
  response_format: z
    .enum(['concise', 'detailed'])
    .default('concise')
    .describe('concise costs about a third of the tokens of detailed.'),
  max_results: z.int().min(1).max(MOST_RESULTS).default(results).describe('At most this many.'),
});

export interface ListingArguments {
  response_format: 'concise' | 'detailed';
  max_results: number;
}

export const query = () => field.text(1000);
export const customer = () => field.name().optional().describe('Only this customer.');

export const conversation = {
  conversation_id: field.name().describe('As search_tenant_records shows it.'),
  user_id: field.name().optional().describe('The customer, if several have used this conversation id.'),
  agent_id: field.name().optional().describe('With user_id, if several of their spaces have used it.'),
  run_id: field.name().optional().describe('Likewise.'),
};

/** The pipeline has already refused a `user_id` outside the caller's scopes. */
export function reachOf({ caller }: Call, { user_id }: { user_id?: string | undefined } = {}): UserReach {
  return user_id === undefined ? caller.scopes : [user_id];
}
