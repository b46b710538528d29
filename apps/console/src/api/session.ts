import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { Vayl, VaylError } from '@vayl/client';
import { createContext, use } from 'react';
import type { Access } from './types.ts';

const KEY = 'vayl.key';
const FRESH_MS = 30_000;

export type Permission = Access['capabilities'][number] | 'assistant:read' | 'assistant:write';

export interface Session {
  vayl: Vayl;
  access: Access;
  /** Replies live here and nowhere else, so they go with the session. */
  cache: QueryClient;
  /** Decides what is offered. The server decides what is allowed. */
  can(...needed: Permission[]): boolean;
  signOut(problem: string | null): void;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('nobody is signed in');
  return session;
}

/** Session storage belongs to one tab, and ends with it. */
export const keptKey = (): string | null => sessionStorage.getItem(KEY);
export const closeSession = (): void => sessionStorage.clear();

const unauthorized = (error: unknown): boolean => error instanceof VaylError && error.status === 401;

export async function openSession(key: string, signOut: Session['signOut']): Promise<Session> {
  if (!/^[!-~]+$/.test(key)) throw new Error('That is not a key. A key starts with vayl_sk_ and has no spaces.');
  const vayl = new Vayl({ url: location.origin, key });
  const { data: access } = await vayl.call('get_access', {}).catch((error: unknown) => {
    if (!unauthorized(error)) throw error;
    closeSession();
    throw new Error('That key was not accepted. It may be mistyped, expired or revoked.');
  });
  sessionStorage.setItem(KEY, key);

  const onError = (error: Error): void => {
    if (unauthorized(error)) signOut('Your key has expired or been revoked. Sign in with another.');
  };
  const cache = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      // Each call is rate limited and audited, so none is made unasked. A local server needs no network.
      queries: { retry: false, staleTime: FRESH_MS, refetchOnWindowFocus: false, networkMode: 'always' },
      mutations: { gcTime: 0, networkMode: 'always' },
    },
  });
  const held: string[] = [...access.capabilities, ...access.grants];
  return { vayl, access, cache, signOut, can: (...needed) => needed.every((one) => held.includes(one)) };
}
