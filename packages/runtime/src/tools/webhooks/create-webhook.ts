import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { invalid } from '../../refusal.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { namesRefusedAddress } from '../../webhooks/address-guard.ts';
import { EVENTS, type Webhook, webhooks } from '../../webhooks/endpoints.ts';

const MOST_WEBHOOKS = 10;

export const createWebhook = defineTool({
  name: 'create_webhook',
  title: 'Create a webhook',
  description:
    "Send events to a URL, signed as Standard Webhooks specifies. The secret is shown once. A webhook that takes reply.sent is the workspace's reply channel.",
  set: 'admin',
  capability: 'admin',
  effect: 'write',
  input: z.strictObject({
    url: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .describe('A public https URL, as in https://example.com/vayl.'),
    events: z.array(z.enum(EVENTS)).min(1).max(EVENTS.length).describe('The events to send, as in ["reply.sent"].'),
  }),

  async run(call, args) {
    const url = new URL(args.url);
    const allowed = call.services.workspace.webhookNetworks;
    if (url.username || url.password)
      throw invalid('Leave credentials out of the URL, and verify the signature instead.');
    if (namesRefusedAddress(url, allowed) || (url.protocol === 'http:' && allowed.length === 0)) {
      throw invalid(
        'A webhook needs https and a public address, unless the operator lists its network in VAYL_WEBHOOK_ALLOWED_NETWORKS.',
      );
    }
    const webhook: Webhook = {
      id: `wh_${randomBytes(8).toString('hex')}`,
      url: url.href,
      events: [...new Set(args.events)],
      secret: `whsec_${randomBytes(32).toString('base64')}`,
    };
    call.note({ webhook: webhook.id, events: webhook.events });
    await call.write((tx) =>
      webhooks.update(tx, (others = []) => {
        if (others.length < MOST_WEBHOOKS) return [...others, webhook];
        throw invalid(`A workspace may have ${MOST_WEBHOOKS} webhooks. Remove one with delete_webhook.`);
      }),
    );
    return webhook;
  },

  render: ({ id, url, events, secret }) =>
    lines(`Created ${id}: ${events.join(', ')} → ${url}`, 'Signing secret (shown once):', secret),
});
