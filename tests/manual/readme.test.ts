import { expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback } from '../support/loopback.ts';
import { checkout, scratchFolder, sh } from '../support/shell.ts';
import { newTenant, replica } from '../support/suite.ts';
import { blocks } from './pages.ts';

const [story = ''] = blocks('README.md', '');
const steps = [...story.matchAll(/^> (\w+) "(.*)"\r?\n(.*)/gm)];

test("the README's story is what a new store says", async () => {
  const client = await newTenant();
  expect(steps).toHaveLength(3);
  for (const [, tool, said, reply] of steps) {
    const text = await client.text(tool, tool === 'recall' ? { question: said } : { text: said });
    expect(text.split('\n')[0]).toBe(reply);
  }
});

test("the quick start's demo tells that story", async () => {
  const demo = blocks('README.md', 'sh')[0].match(/^npx .*/m)[0];
  // Offline, npx cannot mistake a missing command for a package to fetch.
  const output = await sh(checkout, 'sh', ['-c', demo], { npm_config_offline: 'true' });
  for (const [, tool, said] of steps) expect(output).toContain(`> ${tool} "${said}"`);
});

test('without the model hub a server says so, and recalls by keyword', async () => {
  const hub = await serveOnLoopback((_, response) => void response.writeHead(503).end());
  onTestFinished(hub.close);
  const server = await replica({ VAYL_EMBEDDER: 'local', HF_ENDPOINT: hub.url, VAYL_MODELS: await scratchFolder() });
  await vi.waitFor(() => expect(server.output()).toMatch(/WARN .*could not be downloaded.*503/), 50_000);
  const client = await server.operator.newTenant();
  await client.text('remember', { text: 'We use Redux for state' });
  expect(await client.text('recall', { question: 'What do we use for state?' })).toMatch(/^state = Redux/);
});
