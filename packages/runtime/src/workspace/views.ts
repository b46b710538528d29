import type { SpaceName } from '@vayl/db';
import type { SpaceArguments } from '../arguments/fields.ts';
import { fitting, inline, lines } from '../replies/lines.ts';
import { type ListingArguments, MOST_RESULTS } from './fields.ts';

export function spaceView({ userId, agentId, runId }: SpaceName): SpaceArguments {
  return { user_id: userId, agent_id: agentId, run_id: runId };
}

/** Stored text within one line, ending in an ellipsis if it goes on. */
export function excerpt(text: string, longest: number): string {
  return inline(text.slice(0, longest), longest) + (text.length > longest ? '…' : '');
}

/** In quotes, so that a model can tell a customer's words from ours. */
export const quoted = (text: string, longest = 256): string => JSON.stringify(excerpt(text, longest));

export const minute = (time: string): string => `${time.slice(0, 16)}Z`;

/** The line under a result in the detailed format. What is empty is left out. */
export function detailLine(details: object): string {
  const json = JSON.stringify(details, (_, value) =>
    value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0)
      ? undefined
      : value,
  );
  return `    ${excerpt(json ?? '{}', 4000)}`;
}

/** How one kind of result reads: a line, and what the detailed format adds under it. */
export interface Layout<Item> {
  line(item: Item): string;
  details(item: Item): object;
}

export function entry<Item>({ line, details }: Layout<Item>, { response_format }: ListingArguments) {
  return (item: Item): string => lines(line(item), response_format === 'detailed' && detailLine(details(item)));
}

/** The results to show, from a query that asked for one more than `max_results`. */
export function pageOf<Item>(found: Item[], layout: Layout<Item>, args: ListingArguments, share = 0.9) {
  const shown = fitting(found.slice(0, args.max_results), entry(layout, args), share);
  return { shown, truncated: shown.length < found.length };
}

export function trimmedNotice(narrowWith: string): string {
  return `More match than are shown. Narrow with ${narrowWith}, or raise max_results (up to ${MOST_RESULTS}).`;
}
