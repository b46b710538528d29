import { expect, test } from 'vitest';
import { replica } from '../support/suite.ts';
import { startProvider } from './provider.ts';

const WELL_KNOWN = '/.well-known/oauth-protected-resource';
const ORIGIN = 'https://memory.example.com';

const post = (url: string, token?: string, body: object = {}) =>
  fetch(url, {
    method: 'POST',
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
  });

test.each([ORIGIN, `${ORIGIN}/mcp`])('the advertised resource is exactly the public URL %s', async (publicUrl) => {
  const provider = await startProvider();
  const { url } = await replica({ ...provider.settings, VAYL_PUBLIC_URL: publicUrl });
  for (const [path, resource] of [
    [WELL_KNOWN, publicUrl],
    [`${WELL_KNOWN}/mcp`, `${ORIGIN}/mcp`],
    [`${WELL_KNOWN}/api/mcp/readonly`, `${ORIGIN}/api/mcp/readonly`],
    ['/api/well-known/oauth-protected-resource', `${ORIGIN}/api/mcp`],
  ]) {
    expect(await (await fetch(url + path)).json()).toMatchObject({ resource, authorization_servers: [provider.url] });
  }
  expect((await fetch(`${url}${WELL_KNOWN}/elsewhere`)).status).toBe(404);

  const pointer = `resource_metadata="${ORIGIN}${WELL_KNOWN}/mcp", scope="vayl:assistant.read vayl:assistant.write"`;
  expect((await post(`${url}/mcp`)).headers.get('www-authenticate')).toBe(`Bearer ${pointer}`);
  expect((await post(`${url}/mcp`, await provider.token({ exp: 1 }))).headers.get('www-authenticate')).toBe(
    `Bearer error="invalid_token", error_description="the token has expired", ${pointer}`,
  );
});

test('a token that lacks a workspace scope gets 403 and is told which to ask for', async () => {
  const provider = await startProvider();
  const { url } = await replica(provider.settings);
  const refusal = await post(`${url}/api/mcp`, await provider.token());
  expect(refusal.status).toBe(403);
  expect(refusal.headers.get('www-authenticate')).toMatch(
    /^Bearer error="insufficient_scope".* scope="vayl:assistant.read"$/,
  );
  for (const claims of [{ scope: 'openid vayl:assistant.read' }, { scp: ['vayl:assistant.read'] }]) {
    expect((await post(`${url}/api/mcp`, await provider.token(claims))).status).not.toBe(403);
  }
});
