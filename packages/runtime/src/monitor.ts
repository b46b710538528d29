import type { FairSlots } from '@vayl/db';
import type { Usage } from '@vayl/models';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Outcome } from './refusal.ts';

const CALL_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];
const MODEL_SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

/** This process's own figures. Every label is a word of ours, never a tenant's name or a caller's text. */
export type Monitor = ReturnType<typeof createMonitor>;

export function createMonitor() {
  const registry = new Registry();
  const named = (name: string, help: string, ...labelNames: string[]) => ({
    name: `vayl_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const pools = new Map<string, Pick<FairSlots, 'counts'>>();

  const responses = new Counter(named('http_responses_total', 'HTTP responses.', 'status'));
  const outcomes = new Counter(named('call_outcomes_total', 'Tool calls by how they ended.', 'outcome'));
  const calls = new Histogram({
    ...named('call_duration_seconds', 'Time of tool calls that succeeded.', 'tool'),
    buckets: CALL_SECONDS,
  });
  const requests = new Counter(named('model_requests_total', 'Model and embedder requests.', 'task', 'outcome'));
  const requestTime = new Histogram({
    ...named('model_duration_seconds', 'Time of model and embedder requests, retries included.', 'task'),
    buckets: MODEL_SECONDS,
  });
  const tokens = new Counter(named('model_tokens_total', 'Chat model tokens.', 'direction'));
  const slots = new Gauge(named('pool_slots', 'Database, model and embedder slots.', 'pool', 'state'));
  const backlog = new Gauge(named('sweep_backlog', 'Rows waiting for a background sweep.', 'sweep'));
  const sweepFailures = new Counter(named('sweep_failures_total', 'Failed runs of a background sweep.', 'sweep'));
  const copies = new Gauge(named('code_copy_bytes', 'Memory held by copies of the vector codes of large spaces.'));
  const redis = new Gauge(named('redis_degraded', '1 while Redis is configured and cannot be used.'));

  return {
    response: (status: number) => responses.inc({ status }),
    call(tool: string, outcome: Outcome, ms: number) {
      outcomes.inc({ outcome });
      if (outcome === 'ok') calls.observe({ tool }, ms / 1000);
    },
    modelRequest(task: string, outcome: string, ms: number, usage?: Usage) {
      requests.inc({ task, outcome });
      requestTime.observe({ task }, ms / 1000);
      if (!usage) return;
      tokens.inc({ direction: 'input' }, usage.inputTokens);
      tokens.inc({ direction: 'output' }, usage.outputTokens);
    },
    watchSlots: (pool: string, source: Pick<FairSlots, 'counts'>) => void pools.set(pool, source),
    backlog: (sweep: string, rows: number) => backlog.set({ sweep }, rows),
    sweepFailed: (sweep: string) => sweepFailures.inc({ sweep }),
    /** In Prometheus's text format. */
    exposition(redisOk: boolean, codeBytes: number): Promise<string> {
      // Begun by the first scrape, as sampling the event loop is waste in a process that nobody scrapes.
      if (!registry.getSingleMetric('process_start_time_seconds')) collectDefaultMetrics({ register: registry });
      redis.set(redisOk ? 0 : 1);
      copies.set(codeBytes);
      for (const [pool, source] of pools) {
        for (const [state, count] of Object.entries(source.counts())) slots.set({ pool, state }, count);
      }
      return registry.metrics();
    },
  };
}
