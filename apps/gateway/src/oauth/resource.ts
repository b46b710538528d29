import { GRANTS, oauthScope, type SignIn } from '@vayl/runtime';
import type { Context } from 'hono';
import type { Env } from '../env.ts';

export const METADATA_PATH = '/.well-known/oauth-protected-resource';

const ENDPOINT = /(\/api)?\/mcp(\/readonly)?$/;

/** What a client asks for a token to: one of the MCP endpoints, or else the server as a whole. */
export interface Resource {
  url: string;
  metadataUrl: string;
  scopes: string[];
}

export type Resources = (c: Context<Env>, signIn: SignIn, path: string) => Resource;

export const isEndpoint = (path: string): boolean => ENDPOINT.exec(path)?.[0] === path;

/** `publicUrl` is the server's, or that of one of its endpoints. Without it, each request's own origin is used. */
export function resourcesAt(publicUrl: string | undefined): Resources {
  return (c, { requestScopes }, path) => {
    const whole = publicUrl ?? new URL(c.req.url).origin;
    const base = whole.replace(/\/$/, '').replace(ENDPOINT, '');
    const endpoint = isEndpoint(path) ? path : '';
    const grants = endpoint.endsWith('/readonly') ? GRANTS.slice(0, 1) : GRANTS;
    return {
      // Clients and providers compare it as text, so it is never normalised.
      url: endpoint ? base + endpoint : whole,
      metadataUrl: base + METADATA_PATH + endpoint,
      scopes: requestScopes ?? grants.map(oauthScope),
    };
  };
}

/** A `WWW-Authenticate` value (RFC 6750) that points at the resource's metadata (RFC 9728). */
export function challenge({ metadataUrl, scopes }: Resource, details: Record<string, string> = {}): string {
  const parameters = Object.entries({ ...details, resource_metadata: metadataUrl, scope: scopes.join(' ') });
  return `Bearer ${parameters.map(([name, value]) => `${name}="${value.replace(/[^ !#-[\]-~]/g, '?')}"`).join(', ')}`;
}
