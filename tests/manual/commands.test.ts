import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { type RestClient, restClient } from '../support/rest.ts';
import { type Server, startServer } from '../support/server.ts';
import { checkout, scratchFolder, sh } from '../support/shell.ts';
import { newStore, type Store } from '../support/store.ts';
import { emptyStore } from '../support/suite.ts';
import { commands } from './pages.ts';

const equipped = spawnSync('sh', ['-c', 'command -v curl && command -v jq && command -v git']).status === 0;

describe.skipIf(!equipped)('the commands as the pages give them', () => {
  let store: Store;
  let server: Server;
  let admin: RestClient;

  beforeAll(async () => {
    store = await newStore(inject('postgres'));
    server = await startServer({ ...store.env, VAYL_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.1/32' });
    admin = restClient(server.url, server.key);
    await admin.text('remember', { text: 'We use Zustand as our state library' });
  });
  afterAll(() => server.stop().finally(store.remove));

  /** Stops at the first command that fails. */
  async function follow(script: string): Promise<string> {
    const home = await scratchFolder();
    return sh(home, 'sh', ['-ec', script], {
      ...server.env,
      VAYL_API_KEY: server.key,
      PATH: join(checkout, 'node_modules/.bin') + delimiter + process.env.PATH,
      HOME: home,
      XDG_CONFIG_HOME: undefined,
      CLAUDE_CONFIG_DIR: undefined,
    });
  }

  test('HTTP: both requests are answered from memory', async () => {
    const output = await follow(commands('docs/http.md', { 'http://127.0.0.1:8080': server.url }));
    expect(output).toMatch(/^data: .*Zustand.*\n+\{"result":".*Zustand/m);
  });

  test('clients: a project is connected to the local store and to a server', async () => {
    const script = commands('docs/clients.md', { 'https://memory.example.com': server.url });
    expect(await follow(`git init -q my-project\n${script}`)).toMatch(/Claude Code has the server.*Cursor has/s);
  });

  test('access and limits: keys are issued, rotated and revoked, and their tenant is limited', async () => {
    const [id = ''] = /prin_\w+/.exec(await admin.text('create_principal', { name: 'retiring' })) ?? [];
    const access = commands('docs/access.md', { 'prin_…': id, '2030-01-01': '2999-01-01' });
    expect(await follow(access + commands('docs/limits.md'))).toMatch(new RegExp(`Revoked ${id}.*6,?000`, 's'));
  });

  test('audit: a receipt, a checkpoint and the exported log verify offline', async () => {
    const [{ subject }] = (await admin.data('list_memories')).facts;
    await admin.text('attest', { subject });
    expect((await follow(commands('docs/audit.md'))).match(/^✓/gm)).toHaveLength(3);
  });

  test('erasure: receipts are exported and replayed, and retention is set', async () => {
    await admin.text('delete_all', { user_id: 'leaver' });
    await follow(commands('docs/erasure.md'));
    expect(await admin.text('get_retention')).toContain('365');
  });

  test('import and export: a tenant moves to another store', async () => {
    const target = Object.entries(await emptyStore())
      .map(([name, value]) => `${name}='${value}'`)
      .join(' ');
    const script = commands('docs/import-export.md', { 'VAYL_DATABASE_URL=postgres://… VAYL_KEY=…': target });
    expect(await follow(`${script}${target} vayl call list_memories`)).toContain('Zustand');
  });

  test('workspace and webhooks: a supervisor gets a key, and the tenant a channel', async () => {
    const webhooks = commands('docs/webhooks.md', { 'https://example.com': server.url });
    expect(await follow(commands('docs/workspace.md') + webhooks)).toMatch(/vayl_sk_.*whsec_/s);
  });
});
