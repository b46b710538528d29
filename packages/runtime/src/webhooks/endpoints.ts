import type { Tenant } from '@vayl/db';
import { tenantSetting } from '../tenant-setting.ts';

export const EVENTS = ['reply.sent', 'fact.changed', 'escalation.opened', 'memory.erased', 'audit.checkpoint'] as const;
export type EventType = (typeof EVENTS)[number];

export interface Webhook {
  id: string;
  url: string;
  events: EventType[];
  secret: string;
}

/** Settings arrive with each request, so a write learns that nobody listens without a query. */
export const webhooks = tenantSetting<Webhook[]>('webhooks', (stored = []) => stored);

export function listenersOf(tenant: Tenant, event: EventType): Webhook[] {
  return webhooks.get(tenant).filter(({ events }) => events.includes(event));
}
