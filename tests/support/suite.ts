import { inject, onTestFinished } from 'vitest';
import type { Environment } from './commands.ts';
import { type RestClient, restClient } from './rest.ts';
import { type Server, startServer } from './server.ts';
import { newStore } from './store.ts';

/** The server that the whole suite shares. */
export const shared = inject('server');
export const operator: RestClient = restClient(shared.url, shared.key);

/** The admin of a tenant that no other test touches. */
export const newTenant: RestClient['newTenant'] = operator.newTenant;

/** From the reply's data: its text is cut once the suite has made enough tenants. */
export async function tenantNames(): Promise<string[]> {
  return (await operator.data<{ tenants: { name: string }[] }>('list_tenants')).tenants.map(({ name }) => name);
}

/** A second server on the shared store, with other settings. It starts fast, and stops when the test ends. */
export async function replica(
  settings: Environment = {},
  key = shared.key,
): Promise<Server & { operator: RestClient }> {
  return untilTestEnds(await startServer({ ...shared.env, VAYL_EMBEDDER: 'none', ...settings }, key));
}

/** The settings for an empty store of this suite's kind, removed when the test ends. An embedded one takes seconds. */
export async function emptyStore(): Promise<Environment> {
  const store = await newStore(inject('postgres'));
  onTestFinished(store.remove);
  return { ...store.env, VAYL_EMBEDDER: 'none' };
}

/** A server on a store of its own, for tests that change or count a whole deployment. */
export async function ownServer(settings: Environment = {}): Promise<Server & { operator: RestClient }> {
  return untilTestEnds(await startServer({ ...(await emptyStore()), ...settings }));
}

function untilTestEnds(server: Server): Server & { operator: RestClient } {
  onTestFinished(async () => void (await server.stop()));
  return { ...server, operator: restClient(server.url, server.key) };
}
