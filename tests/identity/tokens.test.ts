import { type JWTPayload, SignJWT, UnsecuredJWT } from 'jose';
import { expect, test } from 'vitest';
import { type Environment, run } from '../support/commands.ts';
import { current, state } from '../support/memory.ts';
import { restClient } from '../support/rest.ts';
import { newTenant, operator, replica, shared, tenantNames } from '../support/suite.ts';
import { startProvider } from './provider.ts';

/** A server that trusts a new provider, whose tokens name a new tenant unless they say otherwise. */
async function signInServer(settings: Environment = {}) {
  const [provider, team] = await Promise.all([startProvider(), newTenant()]);
  const server = await replica({ ...provider.settings, VAYL_OIDC_TENANT_CLAIM: 'org', ...settings });
  const person = async (claims?: JWTPayload) =>
    restClient(server.url, await provider.token({ org: team.tenant, ...claims }));
  const status = async (claims?: JWTPayload) => (await (await person(claims)).call('list_memories')).status;
  return { provider, team, server, person, status };
}

test('only a good token passes, and API keys still do', async () => {
  const { provider, team, server, status } = await signInServer();
  expect(await status()).toBe(200);
  for (const broken of [
    { exp: 1 },
    { exp: undefined },
    { nbf: 4e9 },
    { aud: 'other' },
    { iss: 'https://other.test' },
    { sub: '' },
  ]) {
    expect(await status(broken), JSON.stringify(broken)).toBe(401);
  }
  const claims = provider.claims({ org: team.tenant });
  const unsigned = new UnsecuredJWT(claims).encode();
  const symmetric = await new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.alloc(32));
  const foreign = await (await startProvider()).token(claims);
  for (const token of [unsigned, symmetric, foreign, 'not-a-token']) {
    expect((await restClient(server.url, token).call('list_memories')).status).toBe(401);
  }
  await restClient(server.url, team.key).data('list_memories');
});

test('claims decide the tenant, the role and the users, and a token without them is refused', async () => {
  const { team, person, status } = await signInServer({
    VAYL_OIDC_ROLE_CLAIM: 'realm_access.roles',
    VAYL_OIDC_SCOPE_CLAIM: 'https://example.com/users',
  });
  const claims = (roles: string[], users?: unknown) => ({
    realm_access: { roles },
    'https://example.com/users': users,
  });
  const member = await person(claims(['guests', 'staff'], 'alice'));
  await state(member, { subject: 'editor', value: 'Helix' });
  expect(await current(team, { user_id: 'alice' })).toEqual(['editor=Helix']);
  expect((await member.call('list_memories', { user_id: 'bob' })).status).toBe(403);
  expect((await (await person(claims(['guests'], ['alice']))).call('remember', { text: 'x' })).status).toBe(403);

  const good = claims(['staff'], ['alice']);
  for (const refused of [
    claims(['constructor'], ['alice']),
    claims(['staff']),
    claims(['staff'], []),
    claims(['owners']),
    { ...good, org: undefined },
    { ...good, org: [team.tenant, 'default'] },
    { ...good, org: 'nul\0' },
    { ...good, org: 'never_created' },
  ]) {
    expect(await status(refused), JSON.stringify(refused)).toBe(401);
  }
  expect(await tenantNames()).not.toContain('never_created');
});

test('a token is never the operator, and cannot obtain its keys', async () => {
  const { team, person } = await signInServer();
  const admin = await person({ org: 'default', groups: ['owners'] });
  const { id } = await operator.principal({ role: 'admin' });
  for (const [tool, args] of [
    ['create_principal', { name: 'x', role: 'admin' }],
    ['create_principal', { name: 'x', tenant: team.tenant }],
    ['rotate_api_key', { principal_id: id }],
    ['revoke_principal', { principal_id: id }],
    ['delete_tenant', { tenant: team.tenant, confirm: team.tenant }],
  ] as const) {
    expect((await admin.call(tool, args)).status, tool).toBe(403);
  }
  expect((await admin.data('stats')).deployment).toBeNull();
  await admin.data('create_principal', { name: 'x', role: 'agent' });
});

test('a person keeps one id, is listed by name, and stays out once revoked or erased', async () => {
  const { team, status } = await signInServer();
  const people = async () => (await team.data('list_principals')).principals.slice(1);
  expect(await Promise.all([1, 2, 3].map(() => status({ email: 'old@example.com' })))).toEqual([200, 200, 200]);
  const [{ id }] = await people();
  await status({ email: 'new@example.com' });
  expect(id).toMatch(/^person_[0-9a-f]{32}$/);
  expect(await people()).toMatchObject([{ id, name: 'new@example.com', role: 'member', kind: 'human' }]);
  expect(await team.text('audit_log')).toContain(`list_memories  ${id}`);
  expect(await team.text('export_audit_log')).not.toContain('example.com');
  expect((await team.data('license_status')).seats_used).toBe(1);

  await team.data('revoke_principal', { principal_id: id });
  expect([await status(), await status({ sub: 'subject-2' })]).toEqual([401, 200]);
  await team.data('revoke_principal', { principal_id: id, erase: true });
  expect(await status({ email: 'new@example.com' })).toBe(401);
  expect(await team.text('list_principals')).not.toContain('example.com');
  await team.data('reinstate_person', { principal_id: id });
  expect(await status()).toBe(200);
});

test("an outage is not a bad token, and the provider's new key works at once", async () => {
  const { provider, person, status } = await signInServer();
  provider.state.down = true;
  expect(await status()).toBe(503);
  provider.state.down = false;
  const before = await person();
  await before.data('list_memories');

  provider.state.down = true;
  expect(await status()).toBe(200);
  await provider.rotateKey();
  expect(await status()).toBe(503);
  provider.state.down = false;
  expect(await Promise.all([status(), status(), status()])).toEqual([200, 200, 200]);
  expect(provider.state.keyFetches).toBe(2);
  expect((await before.call('list_memories')).status).toBe(401);
});

test('a token that names no key is tried against each key of the provider', async () => {
  const { provider, team, server } = await signInServer();
  const org = team.tenant;
  const earlier = await provider.bareToken({ org });
  await provider.addKey();
  const tokens = [
    earlier,
    await provider.bareToken({ org }),
    await provider.bareToken({ org, exp: 1 }),
    await (await startProvider()).bareToken(provider.claims({ org })),
  ];
  const replies = await Promise.all(tokens.map((token) => restClient(server.url, token).call('list_memories')));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 401, 401]);
});

test('without a licence that grants sso, tokens are refused and no sign-in is advertised', async () => {
  const { server, status } = await signInServer({ VAYL_VENDOR_PUBKEY: 'ab'.repeat(32) });
  expect(await status()).toBe(401);
  expect((await fetch(`${server.url}/.well-known/oauth-protected-resource`)).status).toBe(404);
});

test('an issuer without an audience stops start-up', async () => {
  const { code, stderr } = await run('vayl-server', [], { ...shared.env, VAYL_OIDC_ISSUER: 'http://127.0.0.1' });
  expect([code, stderr]).toEqual([1, expect.stringContaining('VAYL_OIDC_AUDIENCE')]);
});
