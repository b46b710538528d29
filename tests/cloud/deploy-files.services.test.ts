import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '../support/scripted-model.ts';
import { ownServer } from '../support/suite.ts';
import { exec, fromConda, root } from './checkers.ts';

const read = (path: string) => readFile(join(root, path), 'utf8');

test('the compose file is valid, and will not start without its secrets', async () => {
  const compose = await fromConda('docker-compose', 'docker-compose');
  const config = (env: Record<string, string>) =>
    exec(compose, ['--env-file', '/dev/null', 'config', '--format', 'json'], { cwd: root, env });
  const { services } = JSON.parse((await config({ VAYL_KEY: 'a'.repeat(64), VAYL_DB_PASSWORD: 'secret' })).stdout);
  expect(Object.keys(services).sort()).toEqual(['postgres', 'proxy', 'redis', 'vayl-1', 'vayl-2']);
  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['proxy']);
  await expect(config({ VAYL_DB_PASSWORD: 'secret' })).rejects.toThrow('VAYL_KEY');
});

test("Caddy accepts the proxy's configuration", async () => {
  const { stdout } = await exec(await fromConda('caddy', 'caddy'), ['adapt', '--config', 'deploy/Caddyfile'], {
    cwd: root,
  });
  expect(stdout).toContain('vayl-2:8080');
});

test('the alert rules pass their own cases', async () => {
  const { stdout } = await exec('promtool', ['test', 'rules', 'deploy/alerts.test.yml'], { cwd: root });
  expect(stdout).toContain('SUCCESS');
});

test("the dashboard's queries parse, and they and the alerts name only metrics that a server has", async () => {
  const dashboard = await read('deploy/grafana-dashboard.json');
  const { panels } = JSON.parse(dashboard) as { panels: { targets: { expr: string }[] }[] };
  const rules = panels
    .flatMap(({ targets }) => targets)
    .map(({ expr }, i) => ({ record: `panel_${i}`, expr: expr.replaceAll('$__rate_interval', '5m') }));
  const folder = await mkdtemp(join(tmpdir(), 'vayl-rules-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'rules.json'), JSON.stringify({ groups: [{ name: 'dashboard', rules }] }));
  await exec('promtool', ['check', 'rules', join(folder, 'rules.json')]);

  const model = await startScriptedModel();
  onTestFinished(model.close);
  const { url, operator } = await ownServer({ VAYL_EMBEDDER: 'remote', EMBED_BASE_URL: model.openaiUrl });
  await operator.data('remember', { text: 'We use Redux for state' });
  const served = new Set((await (await fetch(`${url}/metrics`)).text()).match(/\w+/g));
  const named = (dashboard + (await read('deploy/alerts.yml'))).match(/\b(vayl|process|nodejs)_\w+/g) ?? [];
  expect(named.length).toBeGreaterThan(20);
  expect(named.filter((name) => !served.has(name))).toEqual([]);
});
