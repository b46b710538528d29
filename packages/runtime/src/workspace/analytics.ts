import type { Activity, Window } from '@vayl/db';
import { iso } from '@vayl/memory';

export type Figures = ReturnType<typeof figuresOf>;

/** `timed` says whether latency and tokens were counted. Where they were not they are null, never zero. */
function figuresOf(counts: Activity[], timed: boolean) {
  const total = (name: string, label?: string): number =>
    counts.reduce(
      (sum, count) => (count.name === name && (label ?? count.label) === count.label ? sum + count.value : sum),
      0,
    );
  const calls = total('calls');
  return {
    calls,
    errors: total('errors'),
    mean_latency_ms: timed && calls > 0 ? Number((total('latency_ms') / calls).toFixed(1)) : null,
    actions: total('action'),
    unanswered: total('unanswered'),
    input_tokens: timed ? total('tokens', 'input') : null,
    output_tokens: timed ? total('tokens', 'output') : null,
  };
}

/** Totals, the same by tool and by reconcile action, and a series with a point for every step, empty or not. */
export function summarise(activity: Activity[], { since, until, step }: Window, timed: boolean) {
  const labelled = (name: string) =>
    [...new Set(activity.filter((count) => count.name === name).map(({ label }) => label))].map(
      (label) =>
        [
          label,
          figuresOf(
            activity.filter((count) => count.label === label),
            timed,
          ),
        ] as const,
    );
  const buckets = Array.from({ length: Math.ceil((until - since) / step) }, (): Activity[] => []);
  for (const count of activity) buckets[count.bucket]?.push(count);
  return {
    totals: figuresOf(activity, timed),
    tools: labelled('calls')
      .map(([tool, { calls, errors, mean_latency_ms }]) => ({ tool, calls, errors, mean_latency_ms }))
      .sort((a, b) => b.calls - a.calls),
    actions: Object.fromEntries(labelled('action').map(([action, { actions }]) => [action, actions])),
    series: buckets.map((counts, bucket) => ({ at: iso(since + bucket * step), ...figuresOf(counts, timed) })),
  };
}
