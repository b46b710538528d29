import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { get, send } from '../http/wire.ts';
import { run } from '../support/commands.ts';
import { PATIENTLY } from '../support/patience.ts';
import { restClient } from '../support/rest.ts';
import { program, startRedis } from '../support/services.ts';
import { burst } from './burst.ts';
import { newDatabase, ownedBy, serverOn, startPooler } from './deployment.ts';
import { metric } from './metric.ts';
import { route } from './route.ts';

/** Two servers as they are deployed: an ordinary owner role, through a pooler, with a Redis of their own. */
async function twoReplicas(settings: Record<string, string> = {}) {
  const [database, redis] = await Promise.all([newDatabase(), startRedis()]);
  onTestFinished(redis.stop);
  await database.admin('create extension vector');
  const pooler = await startPooler((await ownedBy(database)).url);
  const env = { ...database.env, VAYL_DATABASE_URL: pooler.url, VAYL_REDIS_URL: redis.url, ...settings };
  const first = await serverOn(env);
  const second = await serverOn(env, first.key);
  // A replica connects to Redis on first use, and counts alone if that is slow.
  for (const { url } of [first, second]) await expect.poll(() => metric(url, 'vayl_redis_degraded')).toBe(0);
  const both = (key: string) => [first, second].map(({ url }) => restClient(url, key));
  return { database, redis, first, second, both, operator: first.operator };
}

test('three replicas that start together through a pooler run each migration once and leave no lock', async () => {
  const database = await newDatabase();
  const env = { ...database.env, VAYL_DATABASE_URL: (await startPooler(database.url)).url };
  const servers = await Promise.all([1, 2, 3].map(() => serverOn(env, 'no key needed')));
  for (const { url } of servers) expect((await send(url, get('/readyz'))).status).toBe(200);
  expect((await run('vayl', ['migrate', 'status'], env)).stdout).toContain('up to date');
  expect(await database.admin('select count(distinct applied_at)::int as runs from vayl.migrations')).toEqual([
    { runs: 1 },
  ]);
  const locks = `select from pg_locks join pg_database on oid = database where locktype = 'advisory' and datname = $1`;
  await vi.waitFor(async () => expect(await database.admin(locks, [database.name])).toEqual([]), PATIENTLY);
});

test('tenants that interleave on two pooled connections see only their own, and a revoked key fails on both', async () => {
  const { operator, both, first, second } = await twoReplicas();
  const tenants = [await operator.newTenant(), await operator.newTenant()];
  await Promise.all(
    tenants.flatMap(({ key, tenant }) =>
      both(key).flatMap((client, replica) =>
        Array.from({ length: 15 }, async (_, i) => {
          await client.data('remember', { facts: [{ subject: `item_${replica}_${i}`, value: tenant }] });
          const { facts } = await client.data<{ facts: { value: string }[] }>('list_memories');
          expect(new Set(facts.map(({ value }) => value))).toEqual(new Set([tenant]));
        }),
      ),
    ),
  );
  for (const tenant of tenants) {
    expect((await tenant.data('list_memories')).facts).toHaveLength(30);
    await operator.data('revoke_principal', { principal_id: tenant.id });
    expect(await burst(both(tenant.key), 2)).toEqual({ 401: 2 });
  }
  expect(first.output() + second.output()).not.toMatch(/ERROR|WARN/);
});

test('a limit of N admits N across two replicas, and the refused calls are audited in a few entries', async () => {
  const { operator, both, database, first, second } = await twoReplicas({ VAYL_KEY_RATE_PER_MIN: '25' });
  expect(await burst(both((await operator.newTenant()).key), 200)).toEqual({ 200: 25, 429: 175 });

  const admin = await operator.newTenant();
  const member = await admin.principal({});
  await operator.data('set_tenant_limits', { tenant: admin.tenant, tenant_rate_per_min: 11 });
  expect(await burst([...both(admin.key), ...both(member.key)], 36)).toEqual({ 200: 11, 429: 25 });

  await Promise.all([first.stop(), second.stop()]);
  const [audited] = await database.admin(
    `select count(*)::int as entries, sum((detail->>'calls')::int)::int as calls from vayl.audit where outcome = 'limited'`,
  );
  expect(audited?.calls).toBe(200);
  expect(audited?.entries).toBeLessThan(20);
});

test('the limit for an address is shared too', async () => {
  const { both } = await twoReplicas({ VAYL_RATE_PER_MIN: '9' });
  expect(await burst(both('not a key'), 30)).toEqual({ 401: 9, 429: 21 });
});

test('without Redis each replica holds the limit itself and says so, until Redis is back', async () => {
  const { operator, both, redis, first, second } = await twoReplicas();
  const limitedTenant = async () => {
    const { tenant, key } = await operator.newTenant();
    await operator.data('set_tenant_limits', { tenant, key_rate_per_min: 5 });
    return both(key);
  };
  expect(await operator.text('health')).toContain('redis: ok');

  await redis.interrupt();
  expect(await burst(await limitedTenant(), 30)).toEqual({ 200: 10, 429: 20 });
  expect(await operator.text('health')).toMatch(/redis: FAIL .*per process/);
  expect(await metric(first.url, 'vayl_redis_degraded')).toBe(1);
  expect((await send(first.url, get('/readyz'))).status).toBe(200);

  await redis.resume();
  for (const server of [first, second]) {
    await vi.waitFor(async () => expect(await server.operator.text('health')).toContain('redis: ok'), PATIENTLY);
  }
  expect(await burst(await limitedTenant(), 30)).toEqual({ 200: 5, 429: 25 });
});

test('a Redis that hangs holds up no call for good, and the limit still holds', async () => {
  const [database, redis] = await Promise.all([newDatabase(), startRedis()]);
  onTestFinished(redis.stop);
  const path = await route(redis.url);
  const { operator } = await serverOn({ ...database.env, VAYL_REDIS_URL: path.url, VAYL_KEY_RATE_PER_MIN: '5' });
  const tenant = await operator.newTenant();

  path.hung = true;
  expect(await burst([tenant], 12)).toEqual({ 200: 5, 429: 7 });
  expect(await operator.text('health')).toContain('redis: FAIL');
});

test('after a Redis failover the limits are shared again, though the old primary never hangs up', async () => {
  const [database, old, promoted] = await Promise.all([newDatabase(), startRedis(), startRedis()]);
  for (const redis of [old, promoted]) onTestFinished(redis.stop);
  const path = await route(old.url);
  const { operator } = await serverOn({ ...database.env, VAYL_REDIS_URL: path.url });

  await expect.poll(() => operator.text('health')).toContain('redis: ok');
  path.target = promoted.url;
  execFileSync(await program('redis-cli'), ['-u', old.url, 'replicaof', '127.0.0.1', new URL(promoted.url).port]);
  await vi.waitFor(async () => expect(await operator.text('health')).toContain('redis: ok'), PATIENTLY);
});

test("a Redis database that does not exist is reported, and another deployment's is not used in its place", async () => {
  const [database, redis] = await Promise.all([newDatabase(), startRedis()]);
  onTestFinished(redis.stop);
  const settings = { VAYL_REDIS_URL: `${redis.url}/99`, VAYL_KEY_RATE_PER_MIN: '100000' };
  const { operator } = await serverOn({ ...database.env, ...settings });
  await expect.poll(() => operator.text('health')).toMatch(/redis: FAIL .*DB index/);
  expect(String(execFileSync(await program('redis-cli'), ['-u', redis.url, 'dbsize']))).toBe('0\n');
});
