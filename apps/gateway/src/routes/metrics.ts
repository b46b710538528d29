import { createHash, timingSafeEqual } from 'node:crypto';
import type { Metrics, Runtime } from '@vayl/runtime';
import { Hono } from 'hono';
import type { Env } from '../env.ts';
import { bearerToken, CHALLENGE } from '../middleware/authenticate.ts';
import { only } from './only.ts';

const TYPES = [
  '# TYPE vayl_tool_calls_total counter',
  '# TYPE vayl_tool_errors_total counter',
  '# TYPE vayl_tool_latency_avg_ms gauge',
  '# TYPE vayl_action_total counter',
  '# TYPE vayl_principals_active gauge',
];

export function metricsRoute(runtime: Runtime, token: string | undefined): Hono<Env> {
  return new Hono<Env>()
    .get('/metrics', async (c) => {
      if (token && !timingSafeEqual(digest(token), digest(bearerToken(c) ?? ''))) {
        return c.body('unauthorized', 401, { 'content-type': 'text/plain; charset=utf-8', ...CHALLENGE });
      }
      return c.body(exposition(await runtime.metrics()), 200, { 'content-type': 'text/plain; version=0.0.4' });
    })
    .all(only('GET'));
}

// A comparison in constant time needs equal lengths.
const digest = (text: string) => createHash('sha256').update(text).digest();

/** Vayl 0.7's layout, which no Prometheus library writes: the types first, then the samples tool by tool. */
function exposition({ counts, activePrincipals, edition, process }: Metrics): string {
  const byLabel = (name: string) =>
    new Map(counts.filter((count) => count.name === name).map(({ label, value }) => [label, value]));
  const errors = byLabel('errors');
  const latency = byLabel('latency_ms');
  const lines = [
    ...TYPES,
    ...[...byLabel('calls')].flatMap(([tool, calls]) => [
      sample('vayl_tool_calls_total', 'tool', tool, calls),
      sample('vayl_tool_errors_total', 'tool', tool, errors.get(tool) ?? 0),
      sample('vayl_tool_latency_avg_ms', 'tool', tool, ((latency.get(tool) ?? 0) / calls).toFixed(1)),
    ]),
    ...[...byLabel('action')].map(([action, count]) => sample('vayl_action_total', 'action', action, count)),
    `vayl_principals_active ${activePrincipals}`,
    sample('vayl_license_edition_info', 'edition', edition, 1),
  ];
  return `${lines.join('\n')}\n${process}`;
}

function sample(metric: string, label: string, labelValue: string, value: number | string): string {
  return `${metric}{${label}=${JSON.stringify(labelValue)}} ${value}`;
}
