import { expect, test } from 'vitest';
import { shared } from '../support/suite.ts';

const get = (path: string, init?: RequestInit) => fetch(shared.url + path, init);

test.each(['/console', '/console/'])('%s needs no credential, and allows nothing but its own files', async (path) => {
  const { status, headers } = await get(path);
  expect([status, headers.get('content-type'), headers.get('cache-control')]).toEqual([
    200,
    'text/html; charset=utf-8',
    'no-cache',
  ]);
  const policy = headers.get('content-security-policy');
  expect(policy?.split('; ')).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", "connect-src 'self'", "frame-ancestors 'none'"]),
  );
  expect(policy).not.toMatch(/unsafe|\*|data:/);
});

test('the files that the page names are served, and may be cached for good', async () => {
  const assets = (await (await get('/console')).text()).match(/\/console\/assets\/[^"]+/g) ?? [];
  expect(assets.length).toBeGreaterThanOrEqual(2);
  for (const asset of assets) {
    const response = await get(asset);
    await response.arrayBuffer();
    expect([response.status, response.headers.get('cache-control')]).toEqual([200, 'max-age=31536000, immutable']);
  }
});

test.each(['assets/gone.js', '..%2fpackage.json', '..%5cpackage.json', 'index.html%00'])(
  '/console/%s is not found',
  async (path) => {
    const response = await get(`/console/${path}`);
    expect([response.status, response.headers.get('cache-control')]).toEqual([404, 'no-store']);
  },
);

test('it serves only reads, and opens no neighbouring path', async () => {
  expect((await get('/console', { method: 'POST' })).status).toBe(405);
  expect((await get('/consoles')).status).toBe(401);
});
