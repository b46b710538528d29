import { DELIVERY_STATUSES, type Delivery, listDeliveries } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { listing } from '../../workspace/fields.ts';
import { entry, type Layout, minute, pageOf, trimmedNotice } from '../../workspace/views.ts';

const viewOf = ({ id, webhook, event, status, attempts, createdAt, nextAt }: Delivery) => ({
  id,
  webhook_id: webhook,
  event,
  status,
  attempts,
  created_at: iso(createdAt),
  next_attempt_at: iso(nextAt),
});

const layout: Layout<ReturnType<typeof viewOf>> = {
  line({ id, event, status, attempts, created_at }) {
    const last = attempts.at(-1);
    const tried = last ? `, ${attempts.length} attempt(s), last ${last.status ?? last.error}` : '';
    return `${id} ${minute(created_at)} ${event}: ${status}${tried}`;
  },
  details: ({ webhook_id, next_attempt_at, attempts }) => ({ webhook_id, next_attempt_at, attempts }),
};

export const listWebhookDeliveries = defineTool({
  name: 'list_webhook_deliveries',
  title: 'Show the delivery log',
  description: 'Webhook events of the last 30 days with every attempt to deliver them, newest first. No payloads.',
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({
    webhook_id: field.name().optional().describe('Only this webhook.'),
    status: z.enum(DELIVERY_STATUSES).optional(),
    ...listing(50),
  }),

  async run(call, { webhook_id: webhook, status, ...args }) {
    const found = await call.read((tx) => listDeliveries(tx, { webhook, status, limit: args.max_results + 1 }));
    const { shown, truncated } = pageOf(found.map(viewOf), layout, args);
    return { deliveries: shown, truncated };
  },

  render: ({ deliveries, truncated }, args) =>
    lines(deliveries.map(entry(layout, args)), truncated && trimmedNotice('webhook_id or status')) || 'No deliveries.',
});
