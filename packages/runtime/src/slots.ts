import type { Tenant } from '@vayl/db';
import { type DeclaredSlot, indexSlots, type SlotIndex, slotSubjects, toKey } from '@vayl/memory';
import type { Call } from './pipeline/call.ts';
import type { Services } from './services.ts';
import { tenantSetting } from './tenant-setting.ts';

export const tenantSlots = tenantSetting('slots', (slots?: DeclaredSlot[]) => (slots ? indexSlots(slots) : null));

/** A tenant's own slot schema takes the place of the deployment's. */
export function slotsOf(services: Services, tenant: Tenant): SlotIndex {
  return tenantSlots.get(tenant) ?? services.memory.slots;
}

/** The key that a subject is stored under, however the caller spelled it. */
export function resolveSubject(call: Call, subject: string): string {
  return slotsOf(call.services, call.tenant).find(subject)?.name ?? toKey(subject);
}

/** That key, and those that the subject's facts may have been stored under before its slot was declared. */
export function subjectSpellings(call: Call, subject: string, entity: string | null = null): string[] {
  const slot = slotsOf(call.services, call.tenant).find(subject, entity);
  return [...new Set([...(slot ? slotSubjects(slot, entity) : []), toKey(subject)])];
}
