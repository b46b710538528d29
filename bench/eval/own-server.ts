import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Server, startServer } from '../../tests/support/server.ts';

/** Runs `use` against a server that has the caller's settings, but never the caller's embedded store or limits. */
export async function withOwnServer(use: (server: Server) => Promise<void>): Promise<void> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'vayl-eval-'));
  const server = await startServer({
    // Unset means the product's default here, where `startServer` would take it as none.
    VAYL_EMBEDDER: undefined,
    ...process.env,
    VAYL_DB: process.env.VAYL_DATABASE_URL ? undefined : join(folder.path, 'store'),
    VAYL_PORT: '0',
    VAYL_RATE_PER_MIN: '0',
    VAYL_KEY_RATE_PER_MIN: '0',
  });
  // Stopping the server fails the next call, so an interrupted run cleans up like a failed one.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.stop());
  await use(server).finally(() => server.stop());
}
