import { z } from 'zod';
import { retentionDays } from '../../sweeps/retention.ts';
import { defineTool } from '../../tool.ts';

export const renderRetention = ({ days }: { days: number | null }): string =>
  days === null
    ? 'This tenant has no retention period: history and messages are kept until they are erased.'
    : `This tenant keeps history and messages for ${days} day(s). Current facts, receipts and the audit log stay.`;

export const getRetention = defineTool({
  name: 'get_retention',
  title: 'Show the retention period',
  description: 'How long the tenant keeps history and messages.',
  set: 'admin',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({}),
  run: async ({ tenant }) => ({ days: retentionDays.get(tenant) }),
  render: renderRetention,
});
