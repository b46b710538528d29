import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { defineTool, type Tool } from '../tool.ts';
import { mcpServerFactory, type ToolCaller } from './index.ts';

async function callProbe(set: Tool['set'], caller: ToolCaller) {
  const probe = defineTool({
    name: 'probe',
    title: 'Probe',
    description: 'Does nothing.',
    set,
    capability: 'read',
    effect: 'read',
    input: z.strictObject({}),
    run: async () => null,
    render: () => '',
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await mcpServerFactory([probe], '0')(caller).connect(far);
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(near);
  onTestFinished(() => client.close());
  return client.callTool({ name: 'probe' });
}

test.each(['ok', 'denied', 'invalid', 'limited', 'failed'] as const)(
  'the outcome %s is an error only for a workspace tool that did not succeed',
  async (outcome) => {
    const call = async () => ({ outcome, text: 'text', data: null });
    const _meta = { 'vayl/outcome': outcome };
    expect(await callProbe('memory', { call })).toMatchObject({ _meta, isError: false });
    expect(await callProbe('workspace', { call })).toMatchObject({ _meta, isError: outcome !== 'ok' });
  },
);

test('the text of a thrown error goes to the host and never to the client', async () => {
  const thrown = new Error('params: marker');
  const onError = vi.fn();
  await expect(callProbe('memory', { call: () => Promise.reject(thrown), onError })).rejects.toThrow(
    /^Internal error$/,
  );
  expect(onError).toHaveBeenCalledWith(thrown);
});
