import {
  appendAudit,
  factsByIds,
  findByApiKey,
  lockSpace,
  openSpace,
  spaceRef,
  type Tenant,
  TenantDeleted,
} from '@vayl/db';
import { expect, onTestFinished, test } from 'vitest';
import { openDirectly } from '../../bench/load/direct.ts';
import { newTenant, operator, shared } from '../support/suite.ts';

async function opened() {
  const client = await newTenant();
  const db = await openDirectly(shared.env);
  onTestFinished(db.close);
  const tenant = (await findByApiKey(db, client.key))?.tenant as Tenant;
  return { client, db, tenant, ref: spaceRef(tenant, { userId: 'ana', agentId: '', runId: '' }) };
}

test('a branch of work that outlives its failed transaction writes nothing', async () => {
  const { db, tenant, ref } = await opened();
  const { promise: held, resolve: goOn } = Promise.withResolvers<void>();
  let branch: Promise<unknown> | undefined;
  const failing = db.write(tenant, async (tx) => {
    const space = lockSpace(tx, ref);
    branch = held.then(() => space.ensure());
    await Promise.all([branch, Promise.reject(new Error('refused'))]);
  });
  await expect(failing).rejects.toThrow('refused');
  goOn();
  await expect(branch).rejects.toThrow('the transaction has ended');
  expect(await db.read(tenant, (tx) => openSpace(tx, ref).state)).toBeNull();
});

test("a failed statement that follows a read's commit keeps its own error, and the connection", async () => {
  const { db, tenant, ref } = await opened();
  const backend = () => db.pool.use(({ batcher }) => batcher.query({ text: 'select pg_backend_pid()' }));
  const before = await backend();
  await db.read(tenant, (tx) => factsByIds(openSpace(tx, ref), [1]));
  const failing = db.pool.use(({ batcher }) => batcher.query({ text: 'select 1 / 0' }), { repeatable: () => false });
  await expect(failing).rejects.toMatchObject({ code: '22012' });
  expect((await backend()).rows).toEqual(before.rows);
});

test('a write of one round trip to a deleted tenant says that it was deleted', async () => {
  const { client, db, tenant } = await opened();
  await operator.data('delete_tenant', { tenant: client.tenant, confirm: client.tenant });
  const event = {
    at: tenant.now,
    action: 'recall',
    outcome: 'ok',
    principal: 'p',
    user: null,
    space: null,
    detail: {},
  };
  await expect(db.write(tenant, async (tx) => appendAudit(tx, [event]))).rejects.toThrow(TenantDeleted);
});
