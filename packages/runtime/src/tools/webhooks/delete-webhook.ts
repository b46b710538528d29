import { dropDeliveries } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { invalid } from '../../refusal.ts';
import { defineTool } from '../../tool.ts';
import { webhooks } from '../../webhooks/endpoints.ts';

export const deleteWebhook = defineTool({
  name: 'delete_webhook',
  title: 'Delete a webhook',
  description: 'Delete a webhook, with its undelivered events and its delivery log.',
  set: 'admin',
  capability: 'admin',
  effect: 'destructive',
  input: z.strictObject({ webhook_id: field.name().describe('As list_webhooks shows it: wh_…') }),

  run: (call, { webhook_id: id }) =>
    call.write(async (tx) => {
      await webhooks.update(tx, (all = []) => {
        const others = all.filter((webhook) => webhook.id !== id);
        if (others.length === all.length) throw invalid('No webhook has that id. list_webhooks shows the ids.');
        return others;
      });
      await dropDeliveries(tx, id);
      call.note({ webhook: id });
      return { id };
    }),

  render: ({ id }) => `Deleted ${id}.`,
});
