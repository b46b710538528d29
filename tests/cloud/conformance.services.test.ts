import { request } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Loopback, serveOnLoopback } from '../support/loopback.ts';
import { newTenant, shared } from '../support/suite.ts';
import { exec, fromNpm } from './checkers.ts';

// The other scenarios call tools, prompts and resources that only the suite's own example server has,
// or need sessions or a capability that this server does not declare.
const SCENARIOS = ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'];

let suite: string;
let signedIn: Loopback;

beforeAll(async () => {
  suite = await fromNpm('@modelcontextprotocol/conformance@0.1.16', 'conformance');
  const { key } = await newTenant();
  // The suite cannot send a credential, so this adds one and changes nothing else.
  signedIn = await serveOnLoopback((incoming, outgoing) => {
    const { method, url: path } = incoming;
    const headers = { ...incoming.headers, authorization: `Bearer ${key}` };
    const relayed = request(shared.url, { method, path, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    incoming.pipe(relayed.on('error', () => outgoing.destroy()));
  });
});
afterAll(() => signedIn.close());

test.each([
  ...SCENARIOS.flatMap((scenario) => [
    ['/mcp', scenario],
    ['/api/mcp', scenario],
  ]),
  ['/api/mcp', 'prompts-list'],
])("%s passes the MCP conformance suite's %s", async (path, scenario) => {
  const { stdout } = await exec(process.execPath, [
    suite,
    'server',
    '--url',
    signedIn.url + path,
    '--scenario',
    scenario,
  ]);
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});
