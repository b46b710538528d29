import { expect, test, vi } from 'vitest';
import { state } from '../support/memory.ts';
import { PATIENTLY } from '../support/patience.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant, ownServer } from '../support/suite.ts';
import { LOOPBACK, receiver } from './desk.ts';

const attempted = (attempt: object) => ({ attempts: expect.arrayContaining([expect.objectContaining(attempt)]) });

/** Waits until the newest delivery to a webhook looks like this, and resolves to it. */
function logged(admin: RestClient, webhook_id: string, expected: object): Promise<{ id: string }> {
  return vi.waitFor(async () => {
    const [newest] = (await admin.data('list_webhook_deliveries', { webhook_id })).deliveries;
    expect(newest).toMatchObject(expected);
    return newest;
  }, PATIENTLY);
}

test('subscribers get signed events; a redirect is not followed, and 410 ends the retries', async () => {
  const { operator: admin } = await ownServer(LOOPBACK);
  const events = await receiver(admin, ['fact.changed', 'escalation.opened', 'memory.erased'], 'localhost');
  const checkpoints = await receiver(admin, ['audit.checkpoint']);
  const [moved, gone] = [await receiver(admin, ['memory.erased']), await receiver(admin, ['memory.erased'])];
  moved.status = 307;
  gone.status = 410;
  const dataOf = (type: string) => events.received.filter((event) => event.type === type).map(({ data }) => data);

  const alice = { user_id: 'alice' };
  await state(admin, { subject: 'city', value: 'Oslo' }, alice);
  await state(admin, { subject: 'city', value: 'Oslo' }, alice);
  await state(admin, { subject: 'city', value: 'Bergen' }, alice);
  const flagged = await state(admin, { subject: 'city', value: 'Bodø', confidence: 0.3 }, alice);
  await vi.waitFor(() => expect(events.received).toHaveLength(4), PATIENTLY);
  expect(dataOf('escalation.opened')).toMatchObject([{ ...alice, escalation_id: flagged.id }]);
  expect(dataOf('fact.changed').map(({ facts }) => facts)).toContainEqual([
    expect.objectContaining({ value: 'Oslo', status: 'SUPERSEDED', previous_status: 'ACTIVE' }),
    expect.objectContaining({ value: 'Bergen', status: 'ACTIVE', previous_status: null }),
  ]);

  await admin.data('confirm_change', { ...alice, memory_id: flagged.id });
  const approved = expect.objectContaining({ id: flagged.id, status: 'ACTIVE', previous_status: 'FLAGGED_CONFLICT' });
  await vi.waitFor(() => expect(dataOf('fact.changed').at(-1)?.facts).toContainEqual(approved), PATIENTLY);

  const { receipt_id: id } = await admin.data('delete_all', alice);
  await vi.waitFor(
    () => expect(dataOf('memory.erased')).toMatchObject([{ ...alice, receipt: { payload: { id } } }]),
    PATIENTLY,
  );
  await logged(admin, moved.webhook, { status: 'pending', ...attempted({ status: 307 }) });
  expect([...moved.paths]).toEqual(['/']);

  const failed = await logged(admin, gone.webhook, { status: 'failed', next_attempt_at: null });
  gone.status = 200;
  await admin.data('retry_webhook_delivery', { delivery_id: failed.id });
  await logged(admin, gone.webhook, { status: 'delivered' });
  expect(gone.received).toMatchObject([{ id: failed.id }]);

  const checkpoint = await vi.waitUntil(() => checkpoints.received[0]?.data.checkpoint, PATIENTLY);
  expect(await admin.text('verify_audit', { checkpoint })).toContain('INTACT');
});

test('loopback is refused unless the operator allows it: an address at once, a name when it resolves', async () => {
  const admin = await newTenant();
  const create = (url: string) => admin.call('create_webhook', { url, events: ['fact.changed'] });
  for (const url of ['https://127.0.0.1/', 'https://[::1]/', 'https://0x7f.1/', 'http://localhost/', 'file:///hook']) {
    expect((await create(url)).status, url).toBe(422);
  }
  const { id } = (await create('https://localhost/hook')).data;
  await state(admin, { subject: 'city', value: 'Oslo' });
  await logged(admin, id, attempted({ error: 'ADDRESS_NOT_ALLOWED' }));

  expect(JSON.stringify(await admin.call('list_webhooks'))).not.toContain('whsec_');
  await admin.data('delete_webhook', { webhook_id: id });
  await state(admin, { subject: 'city', value: 'Bergen' });
  expect((await admin.data('list_webhook_deliveries')).deliveries).toEqual([]);
});

test('webhooks created at the same moment are all kept', async () => {
  const admin = await newTenant();
  const urls = [1, 2, 3, 4].map((n) => `https://localhost/${n}`);
  await Promise.all(urls.map((url) => admin.data('create_webhook', { url, events: ['reply.sent'] })));
  expect((await admin.data('list_webhooks')).webhooks).toHaveLength(4);
});
