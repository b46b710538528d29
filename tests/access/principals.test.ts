import { expect, test } from 'vitest';
import { outlived } from '../support/expiry.ts';
import { current, state } from '../support/memory.ts';
import { restClient } from '../support/rest.ts';
import { newTenant, operator, replica } from '../support/suite.ts';

test('a key is shown once, and never listed', async () => {
  const team = await newTenant();
  const reply = await team.text('create_principal', { name: 'ops', role: 'admin' });
  expect(reply).toMatch(
    /^Created principal prin_\w+ 'ops' \(role: admin, kind: agent, tenant: t_\w+\)\.\nAPI key \(shown once — save it now\): vayl_sk_[\w-]{43}$/,
  );
  const listed = await team.call('list_principals');
  expect(listed.data.principals.map((principal) => principal.name)).toEqual(['test', 'ops']);
  expect(JSON.stringify(listed)).not.toContain('vayl_sk_');
});

test('a revoked key fails on its next request, on every replica', async () => {
  const team = await newTenant();
  const agent = await team.principal({ role: 'agent' });
  const elsewhere = restClient((await replica()).url, agent.key);
  await elsewhere.data('list_memories');
  expect(await team.text('revoke_principal', { principal_id: agent.id, erase: 'false' })).toMatch(
    `Revoked ${agent.id}`,
  );
  expect([(await agent.call('list_memories')).status, (await elsewhere.call('list_memories')).status]).toEqual([
    401, 401,
  ]);
  expect(await team.text('list_principals')).toContain('[revoked]');
  expect(await team.text('revoke_principal', { principal_id: agent.id, erase: true })).toMatch(`Erased ${agent.id}`);
  expect(await team.text('list_principals')).not.toContain(agent.id);
});

test('a key stops working when it expires', async () => {
  const team = await newTenant();
  const brief = await outlived((expires_at) => team.principal({ expires_at }));
  expect((await brief.call('list_memories')).status).toBe(401);
});

test('a role without the capability is told which it lacks', async () => {
  const viewer = await (await newTenant()).principal({ role: 'viewer' });
  expect(await viewer.call('remember', { text: 'We use Redux for state' })).toMatchObject({
    status: 403,
    text: "Access denied: 'remember' requires the 'write' capability; your role(s) ['viewer'] do not grant it.",
  });
});

test('a scoped key touches only its users, and an admin cannot be scoped', async () => {
  const team = await newTenant();
  const scoped = await team.principal({ role: 'agent', scopes: 'alice, bob' });
  await state(scoped, { subject: 'a', value: 'x' }, { user_id: 'bob' });
  for (const user_id of ['carol', undefined]) {
    expect(await scoped.call('recall', { question: 'a?', user_id })).toMatchObject({
      status: 403,
      text: "Access denied: 'recall' targets a memory space outside your assigned scope.",
    });
  }
  expect((await team.call('create_principal', { name: 'x', role: 'admin', scopes: 'alice' })).status).toBe(422);
  expect((await team.call('create_principal', { name: 'x', scopes: ' , ' })).status).toBe(422);
});

test('a pinned request cannot reach another user, or mint a key that could', async () => {
  const team = await newTenant();
  const pin = { 'x-vayl-user': 'alice' };
  await team.call('remember', { facts: [{ subject: 'a', value: 'x' }], user_id: 'default' }, pin);
  expect([await current(team, { user_id: 'alice' }), await current(team)]).toEqual([['a=x'], []]);
  expect((await team.call('list_memories', { user_id: 'bob' }, pin)).status).toBe(403);
  expect((await team.call('create_principal', { name: 'x' }, pin)).status).toBe(403);
  const scoped = await team.principal({ scopes: 'bob' });
  expect((await scoped.call('list_memories', {}, pin)).status).toBe(403);
});

test("only the operator reaches another tenant's principals", async () => {
  const [a, b] = [await newTenant(), await newTenant()];
  for (const tenant of [b.tenant, 'default', 'brand_new']) {
    expect((await a.call('create_principal', { name: 'x', role: 'admin', tenant })).status).toBe(403);
  }
  expect(await a.text('list_principals')).not.toContain(b.id);
  expect(await a.call('revoke_principal', { principal_id: b.id })).toEqual(
    await a.call('revoke_principal', { principal_id: 'prin_0' }),
  );

  expect((await operator.data('list_principals')).principals.map(({ id }) => id)).toContain(b.id);
  await operator.data('revoke_principal', { principal_id: b.id });
  expect((await b.call('list_memories')).status).toBe(401);
});

test('interleaved calls from two tenants with the same user never cross', async () => {
  const server = await replica({ VAYL_DB_POOL_SIZE: '2' });
  const teams = [restClient(server.url, (await newTenant()).key), restClient(server.url, (await newTenant()).key)];
  await Promise.all(
    Array.from({ length: 40 }, async (_, i) => {
      const [team, own, other] = i % 2 ? [teams[0], 'apple', 'berry'] : [teams[1], 'berry', 'apple'];
      await state(team, { subject: `fruit_${i}`, value: own });
      const seen = JSON.stringify([await team.data('list_memories'), await team.data('recall', { question: 'fruit' })]);
      expect(seen).toContain(own);
      expect(seen).not.toContain(other);
    }),
  );
});
