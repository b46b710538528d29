import { tenantActivity, userActivity, type Window } from '@vayl/db';
import { DAY, HOUR, iso } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { invalid } from '../../refusal.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { type Figures, summarise } from '../../workspace/analytics.ts';
import { customer, listing, reachOf } from '../../workspace/fields.ts';
import { minute } from '../../workspace/views.ts';

const STEPS = { hour: HOUR, day: DAY };
const MOST_POINTS = 400;

/** Counters are kept by the hour, so the window grows to whole steps, in UTC. */
function windowOf(since: number, until: number, step: number): Window {
  if (since >= until || since < step) {
    throw invalid('since must be after 1970 and before until, as in {"since": "2026-11-01", "until": "2026-11-08"}.');
  }
  if ((until - since) / step > MOST_POINTS) {
    throw invalid(`That window has over ${MOST_POINTS} intervals. Pass a later since, or {"interval": "day"}.`);
  }
  return { since: Math.floor(since / step) * step, until: Math.ceil(until / step) * step, step };
}

const describe = (figures: Partial<Figures>): string =>
  Object.entries(figures)
    .flatMap(([name, value]) => (typeof value === 'number' ? `${name} ${value}` : []))
    .join(', ');

export const queryAnalytics = defineTool({
  name: 'query_analytics',
  title: 'Query usage over time',
  description:
    'Calls, errors, mean latency, reconcile actions, unanswered questions and model tokens over a window: the last 24 hours unless you say otherwise. The detailed format adds each tool and the series over time.',
  set: 'workspace',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({
    since: field.instant().optional().describe('The start (ISO 8601).'),
    until: field.instant().optional().describe('The end, if not now (ISO 8601).'),
    interval: z
      .enum(['hour', 'day'])
      .optional()
      .describe('The step of the series: hour for up to three days, else day.'),
    user_id: customer(),
    ...listing(24),
  }),

  async run(call, args) {
    const { until = call.now + 1, since = until - DAY } = args;
    const { interval = until - since > 3 * DAY ? 'day' : 'hour' } = args;
    const window = windowOf(since, until, STEPS[interval]);
    const reach = reachOf(call, args);
    if (reach === null) await call.usage.flush();
    const activity = await call.read((tx) => (reach ? userActivity(tx, window, reach) : tenantActivity(tx, window)));
    const covers = { since: iso(window.since), until: iso(window.until), interval, scoped: reach !== null };
    return { ...covers, ...summarise(activity, window, reach === null) };
  },

  render({ since, until, interval, scoped, totals, actions, tools, series }, { response_format, max_results }) {
    const busy = series.filter(({ calls }) => calls > 0);
    return lines(
      `${minute(since)} to ${minute(until)}: ${describe(totals)}`,
      totals.actions > 0 && `Actions: ${describe(actions)}`,
      scoped && 'This counts only calls about the customers in reach. Latency and tokens are not kept by customer.',
      response_format === 'detailed' && [
        'By tool, busiest first:',
        ...tools.slice(0, max_results).map(({ tool, ...figures }) => `  ${tool}: ${describe(figures)}`),
        `By ${interval}, leaving out those with no calls:`,
        ...busy.slice(-max_results).map(({ at, ...figures }) => `  ${minute(at)}: ${describe(figures)}`),
        Math.max(tools.length, busy.length) > max_results
          ? `Only ${max_results} of each are shown. Narrow the window, or raise max_results.`
          : '',
      ],
    );
  },
});
