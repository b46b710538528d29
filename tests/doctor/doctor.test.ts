import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startProvider } from '../identity/provider.ts';
import { type Environment, run } from '../support/commands.ts';
import { serveOnLoopback } from '../support/loopback.ts';
import { freePort } from '../support/services.ts';
import { newStore } from '../support/store.ts';
import { shared } from '../support/suite.ts';

const doctor = (settings: Environment) => run('vayl', ['doctor'], { ...shared.env, ...settings });

test('a sound deployment passes while its server runs', async () => {
  const { code, stdout } = await doctor((await startProvider()).settings);
  for (const part of ['settings', 'database', 'pgvector', 'role', 'schema', 'master key', 'oidc', 'proxy hops']) {
    expect(stdout).toMatch(new RegExp(`^ok +${part} `, 'm'));
  }
  expect(code).toBe(0);
});

test('it warns of open metrics on a public server and of sign-in with no scopes, until they are closed', async () => {
  const open = { ...(await startProvider()).settings, VAYL_HOST: '0.0.0.0', VAYL_OIDC_SCOPE_CLAIM: '' };
  const { code, stdout } = await doctor(open);
  expect(stdout).toMatch(/^warn +metrics .*VAYL_METRICS_TOKEN/m);
  expect(stdout).toMatch(/^warn +oidc .*VAYL_OIDC_SCOPE_CLAIM/m);
  expect(code).toBe(0);
  const closed = await doctor({ ...open, VAYL_METRICS_TOKEN: 'hunter2', VAYL_OIDC_SCOPE_CLAIM: 'sub' });
  expect(closed.stdout).not.toMatch(/^warn +(metrics|oidc)/m);
});

test('every bad setting is named once, a misspelt one with its spelling, and no value is shown', async () => {
  const { code, stdout } = await doctor({
    VAYL_KEY: 'hunter2',
    VAYL_PORT: 'eighty',
    VAYL_KEY_RATE_PER_MIN: 'many',
    VAYL_REDIS_URL: 'hunter2',
    VAYL_ALOWED_HOSTS: 'example.com',
    VAYL_COLOUR: 'blue',
  });
  const blamed = [...stdout.matchAll(/^FAIL +settings +(\w+)/gm)].map(([, name]) => name);
  expect(blamed.sort()).toEqual([
    'VAYL_ALOWED_HOSTS',
    'VAYL_KEY',
    'VAYL_KEY_RATE_PER_MIN',
    'VAYL_PORT',
    'VAYL_REDIS_URL',
  ]);
  expect(stdout).toContain('Rename it to VAYL_ALLOWED_HOSTS');
  expect(stdout).toMatch(/^warn +settings +VAYL_COLOUR/m);
  expect(stdout).not.toContain('hunter2');
  expect(code).toBe(1);
});

test('each part that fails says which setting mends it', async () => {
  const { url, close } = await serveOnLoopback((_, response) => void response.writeHead(401).end());
  onTestFinished(close);
  const { code, stdout } = await doctor({
    VAYL_KEY: 'ab'.repeat(32),
    LLM_PROVIDER: 'openai',
    OPENAI_BASE_URL: url,
    OPENAI_API_KEY: 'hunter2',
    OPENAI_MODEL: 'any',
    VAYL_EMBEDDER: 'remote',
    EMBED_BASE_URL: url,
    VAYL_REDIS_URL: `redis://:hunter2@127.0.0.1:${await freePort()}`,
    VAYL_OIDC_ISSUER: url,
    VAYL_OIDC_AUDIENCE: 'vayl',
    VAYL_PUBLIC_URL: 'https://memory.example.com',
    VAYL_ALLOWED_HOSTS: 'https://memory.example.com',
    VAYL_RATE_PER_MIN: '120',
  });
  for (const line of [
    /^FAIL +master key .*Restore/m,
    /^FAIL +chat model .*OPENAI_API_KEY/m,
    /^FAIL +embedder .*EMBED_BASE_URL/m,
    /^FAIL +redis .*VAYL_REDIS_URL/m,
    /^FAIL +oidc .*401.*VAYL_OIDC_ISSUER/m,
    /^FAIL +allowed hosts .*matches nothing/m,
    /^FAIL +allowed hosts .*Add memory.example.com to/m,
    /^warn +proxy hops .*VAYL_TRUSTED_PROXY_HOPS/m,
  ]) {
    expect(stdout).toMatch(line);
  }
  expect(stdout).not.toContain('hunter2');
  expect(code).toBe(1);
});

test('a database that is down is a failure', async () => {
  const VAYL_DATABASE_URL = `postgres://vayl:hunter2@127.0.0.1:${await freePort()}/vayl`;
  const { code, stdout } = await doctor({ VAYL_DATABASE_URL, VAYL_KEY: 'ab'.repeat(32) });
  expect(stdout).toMatch(/^FAIL +database .*ECONNREFUSED.*VAYL_DATABASE_URL/m);
  expect(stdout).not.toContain('hunter2');
  expect(code).toBe(1);
});

test('before first use it passes, and makes neither a store nor a key, nor fetches the model', async () => {
  const { env, remove } = await newStore();
  onTestFinished(remove);
  const { code, stdout } = await run('vayl', ['doctor'], { ...env, VAYL_MODELS: env.VAYL_DB });
  expect(stdout).toMatch(/^warn +embedder .*not downloaded/m);
  expect([code, readdirSync(env.VAYL_DB)]).toEqual([0, []]);
});
