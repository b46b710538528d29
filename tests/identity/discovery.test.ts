import { expect, test } from 'vitest';
import { restClient } from '../support/rest.ts';
import { newTenant, replica } from '../support/suite.ts';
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
  const [provider, team] = await Promise.all([startProvider(), newTenant()]);
  const { url } = await replica({ ...provider.settings, VAYL_OIDC_TENANT_CLAIM: 'org' });
  await team.data('configure_workspace', { write_actions: true });
  const token = (claims: object) => provider.token({ org: team.tenant, ...claims });
  const askedFor = async (path: string, claims: object, body?: object) => {
    const { status, headers } = await post(url + path, await token(claims), body);
    return [status, /error="insufficient_scope".* scope="(.*)"$/.exec(headers.get('www-authenticate') ?? '')?.[1]];
  };
  const [read, write] = ['vayl:assistant.read', 'vayl:assistant.write'];
  const pause = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'pause_agent' } };

  expect(await askedFor('/api/mcp', { scope: 'openid' })).toEqual([403, read]);
  expect(await askedFor('/api/mcp', { scope: read }, pause)).toEqual([403, `${read} ${write}`]);
  expect(await askedFor('/v1/tools/pause_agent', { scp: [read] })).toEqual([403, `${read} ${write}`]);

  const person = restClient(url, await token({ scp: [read, write] }));
  await person.data('pause_agent', { reason: 'checking' });
  expect(await team.text('audit_log')).toMatch(/pause_agent {2}person_/);
});
