import { requeueDelivery } from '@vayl/db';
import { z } from 'zod';
import { invalid } from '../../refusal.ts';
import { defineTool } from '../../tool.ts';
import { webhookSweep } from '../../webhooks/sweep.ts';

export const retryWebhookDelivery = defineTool({
  name: 'retry_webhook_delivery',
  title: 'Retry a delivery',
  description: 'Try a pending or failed webhook event again now.',
  set: 'admin',
  capability: 'admin',
  effect: 'write',
  input: z.strictObject({ delivery_id: z.guid().describe('As list_webhook_deliveries shows it.') }),

  async run(call, { delivery_id: id }) {
    await call.write(async (tx) => {
      if (!(await requeueDelivery(tx, id))) {
        throw invalid('No undelivered event has that id. See list_webhook_deliveries {"status": "failed"}.');
      }
      call.note({ delivery: id });
    });
    call.sweeps.soon(webhookSweep, call.tenant);
    return { id };
  },

  render: ({ id }) => `Delivery ${id} is due again.`,
});
