import type { Environment } from '../../tests/support/commands.ts';
import { embedderReady, type Server, startServer } from '../../tests/support/server.ts';
import { startPostgres } from '../../tests/support/services.ts';
import { newStore } from '../../tests/support/store.ts';

/** Runs `work` against a server on a new store of its own, and removes both afterwards. */
export async function withDeployment<T>(
  kind: 'embedded' | 'postgres',
  settings: Environment,
  work: (server: Server) => Promise<T>,
): Promise<T> {
  const postgres = kind === 'postgres' ? await startPostgres() : undefined;
  try {
    const store = await newStore(postgres?.url);
    const server = await startServer({ ...store.env, ...settings });
    try {
      await embedderReady(server);
      return await work(server);
    } finally {
      await server.stop();
      await store.remove();
    }
  } finally {
    await postgres?.stop();
  }
}
