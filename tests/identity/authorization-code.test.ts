import type { RequestListener } from 'node:http';
import { type OAuthClientProvider, UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import Provider from 'oidc-provider';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback } from '../support/loopback.ts';
import { current } from '../support/memory.ts';
import { newTenant, replica } from '../support/suite.ts';

const SCOPES = ['vayl:assistant.read', 'vayl:assistant.write'];

/** A real OpenID provider, with client registration and its own login and consent pages. */
async function startOidcProvider(claims: Record<string, unknown>): Promise<string> {
  // It warns of each development default that it is left with.
  for (const level of ['warn', 'info'] as const) vi.spyOn(console, level).mockReturnValue();
  let listener: RequestListener | undefined;
  const { url, close } = await serveOnLoopback((request, response) => listener?.(request, response));
  onTestFinished(close);
  listener = new Provider(url, {
    scopes: SCOPES,
    extraTokenClaims: () => claims,
    features: {
      registration: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: () => ({ audience: 'vayl', scope: SCOPES.join(' '), accessTokenFormat: 'jwt' }),
      },
    },
  }).callback();
  return url;
}

/** Does as a person with a browser would: follows redirects, logs in and consents. Resolves to the code. */
async function browse(start: URL, callback: string): Promise<string> {
  const cookies = new Map<string, string>();
  let [url, body]: [URL, URLSearchParams?] = [start];
  while (!url.href.startsWith(callback)) {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const response: Response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
    for (const [pair = ''] of response.headers.getSetCookie().map((cookie) => cookie.split(';'))) {
      cookies.set(pair.slice(0, pair.indexOf('=')), pair);
    }
    const [location, page] = [response.headers.get('location'), await response.text()];
    const [, prompt] = /name="prompt" value="(\w+)"/.exec(page) ?? [];
    if (location) [url, body] = [new URL(location, url), undefined];
    else if (prompt) body = new URLSearchParams({ prompt, login: 'test-person', password: 'any' });
    else throw new Error(`the provider answered ${response.status}: ${page}`);
  }
  return url.searchParams.get('code') ?? url.search;
}

test('the official MCP client finds the provider, signs a person in and calls a tool', async () => {
  const team = await newTenant();
  const issuer = await startOidcProvider({ org: team.tenant });
  const server = await replica({
    VAYL_OIDC_ISSUER: issuer,
    VAYL_OIDC_AUDIENCE: 'vayl',
    VAYL_OIDC_DEFAULT_ROLE: 'member',
    VAYL_OIDC_TENANT_CLAIM: 'org',
  });

  const callback = `${issuer}/never-fetched`;
  const kept: { client?: OAuthClientInformationMixed; tokens?: OAuthTokens; verifier?: string; code?: string } = {};
  const authProvider: OAuthClientProvider = {
    redirectUrl: callback,
    clientMetadata: { redirect_uris: [callback], token_endpoint_auth_method: 'none' },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void Object.assign(kept, { client }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier ?? '',
    saveCodeVerifier: (verifier) => void Object.assign(kept, { verifier }),
    redirectToAuthorization: async (url) => void Object.assign(kept, { code: await browse(url, callback) }),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL('/mcp', server.url), { authProvider });

  const first = transport();
  await expect(new Client({ name: 'test', version: '1' }).connect(first)).rejects.toThrow(UnauthorizedError);
  await first.finishAuth(kept.code ?? '');

  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport());
  onTestFinished(() => client.close());
  await client.callTool({ name: 'remember', arguments: { facts: [{ subject: 'editor', value: 'Helix' }] } });
  expect(await current(team)).toEqual(['editor=Helix']);
  expect(await team.text('list_principals')).toMatch(/person_\w+ 'test-person' \(role: member/);
});
