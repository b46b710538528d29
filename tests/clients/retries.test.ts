import { buffer } from 'node:stream/consumers';
import { Vayl } from '@vayl/client';
import { expect, onTestFinished, test } from 'vitest';
import { serveOnLoopback } from '../support/loopback.ts';
import { newTenant } from '../support/suite.ts';

/** A client behind a proxy that passes each call on, and spoils the answer to the first. */
async function behindFlakyProxy(spoil) {
  const team = await newTenant();
  let posts = 0;
  const proxy = await serveOnLoopback(async (request, response) => {
    const { method, url, headers } = request;
    const body = method === 'POST' ? await buffer(request) : undefined;
    const answer = await fetch(team.url + url, { method, body, headers: { authorization: headers.authorization } });
    if (body && posts++ === 0) return spoil(response);
    response.writeHead(answer.status, { 'content-type': 'application/json' }).end(await answer.text());
  });
  onTestFinished(proxy.close);
  return { vayl: new Vayl({ url: proxy.url, key: team.key }), posts: () => posts };
}

const hangUp = (response) => response.destroy();

test('a write whose answer was lost is stored once, and its first result comes back', async () => {
  const { vayl, posts } = await behindFlakyProxy(hangUp);
  const { data } = await vayl.call('remember', { facts: [{ subject: 'state', value: 'Redux' }] });
  expect([data.changes[0].action, posts()]).toEqual(['ADD', 2]);
});

test("a read is tried again after a proxy's error page", async () => {
  const { vayl } = await behindFlakyProxy((response) => response.writeHead(502).end('<h1>Bad gateway</h1>'));
  expect((await vayl.call('list_memories', {})).text).toBe('(no memories yet)');
});

test('a write with no idempotency key is not sent twice', async () => {
  const { vayl, posts } = await behindFlakyProxy(hangUp);
  await expect(vayl.call('create_principal', { name: 'once' })).rejects.toMatchObject({ outcome: 'unreachable' });
  expect(posts()).toBe(1);
});

test.each([
  ['0', undefined],
  ['86400', 'limited'],
])('a limit that asks for %s seconds is waited out only if that is short', async (wait, outcome) => {
  const { vayl } = await behindFlakyProxy((response) => response.writeHead(429, { 'retry-after': wait }).end());
  expect((await vayl.call('list_memories', {}).catch((error) => error)).outcome).toBe(outcome);
});

test("a refusal carries the server's advice", async () => {
  const team = await newTenant();
  await expect(new Vayl(team).call('recall', { questio: 'x' })).rejects.toMatchObject({
    outcome: 'invalid',
    message: expect.stringContaining("did you mean 'question'"),
  });
});
