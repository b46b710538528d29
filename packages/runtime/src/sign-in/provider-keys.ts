import { setTimeout as sleep } from 'node:timers/promises';
import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { ProviderUnavailable } from './errors.ts';
import type { SignInSettings } from './settings.ts';

const TIMEOUT = 5000;
/** The least time between two fetches, however many unknown keys arrive and however the last one ended. */
const COOLDOWN = 1000;
/** How long a key that the provider has withdrawn can still be trusted. */
const MAX_AGE = 600_000;

const discovery = z.object({ issuer: z.string(), jwks_uri: z.url({ protocol: /^https?$/ }) });

async function discoverJwksUrl(issuer: string): Promise<string> {
  const response = await fetch(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`, {
    signal: AbortSignal.timeout(TIMEOUT),
  });
  if (!response.ok) throw new Error(`its discovery document answers ${response.status}`);
  const found = discovery.parse(await response.json());
  if (found.issuer !== issuer)
    throw new Error(`it calls itself ${found.issuer}, which VAYL_OIDC_ISSUER must match exactly`);
  return found.jwks_uri;
}

/** Finds the key that signed a token. Nothing is fetched before the first token, so a server starts without the provider. */
export function providerKeys({ issuer, jwksUrl }: SignInSettings): JWTVerifyGetKey {
  let keys: ReturnType<typeof createRemoteJWKSet> | undefined;
  let fetching: Promise<JWTVerifyGetKey> | undefined;
  let earliest = 0;

  const fetchKeys = async (): Promise<JWTVerifyGetKey> => {
    // Waiting, rather than refusing, lets in a token whose key appeared just after the last fetch.
    await sleep(Math.max(0, earliest - Date.now()));
    try {
      keys ??= createRemoteJWKSet(new URL(jwksUrl ?? (await discoverJwksUrl(issuer))), {
        timeoutDuration: TIMEOUT,
        cacheMaxAge: MAX_AGE,
        cooldownDuration: Number.POSITIVE_INFINITY,
      });
      await keys.reload();
      return keys;
    } catch (error) {
      throw new ProviderUnavailable(keys ? 'fetching its keys' : 'discovery', error as Error);
    } finally {
      earliest = Date.now() + COOLDOWN;
      fetching = undefined;
    }
  };

  return async (header, token) => {
    try {
      if (keys?.fresh) return await keys(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
    }
    fetching ??= fetchKeys();
    return (await fetching)(header, token);
  };
}

/** Fetches the provider's keys as a first token would. Rejects with `ProviderUnavailable`. */
export async function reachProvider(settings: SignInSettings): Promise<void> {
  try {
    await providerKeys(settings)({ alg: 'RS256' }, { payload: '', signature: '' });
  } catch (error) {
    // Any other error is about choosing among keys that did arrive.
    if (error instanceof ProviderUnavailable) throw error;
  }
}
