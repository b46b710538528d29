import type { TestProject } from 'vitest/node';
import type { Environment } from './commands.ts';
import { embedderReady, type Server, startServer } from './server.ts';
import { newStore } from './store.ts';

declare module 'vitest' {
  interface ProvidedContext {
    server: Pick<Server, 'url' | 'key' | 'env'>;
    /** A superuser's URL, in the services suite. */
    postgres: string | undefined;
  }
}

/** Starts the server that a suite's tests share, and resolves to its teardown. */
export async function shareServer(
  project: TestProject,
  postgres?: string,
  settings: Environment = {},
): Promise<() => Promise<void>> {
  const store = await newStore(postgres);
  const server = await startServer({ ...store.env, ...settings });
  await embedderReady(server);
  project.provide('server', { url: server.url, key: server.key, env: server.env });
  project.provide('postgres', postgres);
  return async () => {
    await server.stop();
    await store.remove();
    const faults = server.output().match(/^\S+ ERROR .*$/gm);
    if (faults) console.error(`The shared server logged:\n${faults.join('\n')}`);
  };
}
