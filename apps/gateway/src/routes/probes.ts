import { ping } from '@vayl/db';
import type { Runtime } from '@vayl/runtime';
import { Hono } from 'hono';
import type { Env } from '../env.ts';
import { logFault } from '../faults.ts';
import { only } from './only.ts';

export function probeRoutes(runtime: Runtime, draining: () => boolean): Hono<Env> {
  return new Hono<Env>()
    .get('/healthz', (c) => c.json({ status: 'ok' }))
    .all(only('GET'))
    .get('/readyz', async (c) => {
      if (draining()) return c.json({ status: 'not-ready' }, 503);
      try {
        await ping(runtime.db);
        return c.json({ status: 'ready' });
      } catch (error) {
        logFault(runtime.log, c, error);
        return c.json({ status: 'not-ready' }, 503);
      }
    })
    .all(only('GET'));
}
