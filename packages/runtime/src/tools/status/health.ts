import { ping } from '@vayl/db';
import type { Health } from '@vayl/models';
import { z } from 'zod';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

const fine = (detail: string): Health => ({ ok: true, detail });

export const health = defineTool({
  name: 'health',
  title: 'Health check',
  description:
    'Check the database, Redis, the reader and the embedder, with the reason for any that fails. A chat model gets one small call.',
  set: 'memory',
  capability: 'verify',
  effect: 'read',
  openWorld: true,
  input: z.strictObject({}),

  async run({ services: { db, chat, embedder }, limiter }) {
    const [database, redis, reader, vectors] = await Promise.all([
      ping(db).then(
        () => fine(`encryption ${db.encrypted ? 'on' : 'off'}`),
        (error: Error) => ({ ok: false, detail: error.message }),
      ),
      limiter.windows.health(),
      chat?.health() ?? fine('built-in, no chat model'),
      embedder?.health() ?? fine('none: recall works by keyword only'),
    ]);
    const parts = { database, redis, reader, embedder: vectors };
    return { ok: Object.values(parts).every((part) => part.ok), ...parts };
  },

  render: ({ ok, ...parts }) =>
    lines(
      ok ? 'Vayl is healthy.' : 'Vayl is degraded.',
      Object.entries(parts).map(([name, part]) => `${name}: ${part.ok ? 'ok' : 'FAIL'} (${part.detail})`),
      !parts.embedder.ok && 'Until the embedder works, recall is by keyword. Vectors are filled in afterwards.',
    ),
});
