import { createHash } from 'node:crypto';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
const run = async (name: string, text: string, values: unknown[]) => (await pool.query({ name, text, values })).rows[0];

const app = new Hono()
  .get('/ready', (c) => c.body(null))
  .post('/get', async (c) => {
    const hash = createHash('sha256')
      .update(c.req.header('authorization') ?? '')
      .digest();
    const key = await run('key', 'select tenant from keys where hash = $1', [hash]);
    if (!key) return c.body(null, 401);
    const { id } = await c.req.json<{ id: number }>();
    const fact = await run('fact', 'select id, value from facts where tenant = $1 and id = $2', [key.tenant, id]);
    await run('audit', 'insert into audit (tenant, fact) values ($1, $2)', [key.tenant, id]);
    return c.json({ fact });
  });

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT) });
