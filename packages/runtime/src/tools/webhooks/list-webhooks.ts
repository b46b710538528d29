import { z } from 'zod';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { webhooks } from '../../webhooks/endpoints.ts';

export const listWebhooks = defineTool({
  name: 'list_webhooks',
  title: 'List webhooks',
  description: "The workspace's webhooks and their events. Secrets are never shown again.",
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({}),
  run: async ({ tenant }) => ({ webhooks: webhooks.get(tenant).map(({ id, url, events }) => ({ id, url, events })) }),
  render: ({ webhooks }) =>
    lines(webhooks.map(({ id, url, events }) => `${id}: ${events.join(', ')} → ${url}`)) ||
    'No webhooks. Add one with create_webhook.',
});
