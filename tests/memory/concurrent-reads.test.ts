import { expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import { tamper } from '../support/sql.ts';
import { newTenant, shared } from '../support/suite.ts';

test('reads that arrive together each get their own fact, and a damaged row fails only its own', async () => {
  const client = await newTenant();
  const users = Array.from({ length: 8 }, (_, n) => `user_${n}`);
  const asked = [];
  for (const user_id of users) {
    asked.push({ user_id, memory_id: (await state(client, { subject: 'name', value: user_id }, { user_id })).id });
  }
  await tamper(
    shared.env,
    client.tenant,
    `update vayl.facts set body = body || '\\x00' where $own and id = ${asked[0]?.memory_id}`,
  );

  const replies = await Promise.all([asked, asked, asked].flat().map((args) => client.call('get_memory', args)));
  const expected = users.map((user, at) => (at === 0 ? 500 : user));
  expect(replies.map(({ status, data }) => (status === 200 ? data.fact.value : status))).toEqual(
    [expected, expected, expected].flat(),
  );
  await client.text('delete_all', { user_id: users[0] });
});
