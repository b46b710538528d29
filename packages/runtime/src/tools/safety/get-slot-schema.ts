import type { DeclaredSlot } from '@vayl/memory';
import { z } from 'zod';
import { bullets, lines } from '../../replies/lines.ts';
import { slotsOf, tenantSlots } from '../../slots.ts';
import { defineTool } from '../../tool.ts';

export interface SlotSchemaView {
  /** Whose schema is in force. */
  from: 'tenant' | 'deployment';
  slots: readonly DeclaredSlot[];
}

function line({ name, multi, verbatim, confirm, category, aliases }: DeclaredSlot): string {
  const traits = [
    multi ? 'a list' : 'one value',
    verbatim && 'verbatim',
    confirm !== 'off' && `confirm: ${confirm}`,
    category && `category: ${category}`,
    aliases.length > 0 && `aliases: ${JSON.stringify(aliases)}`,
  ];
  return `${name} (${traits.filter(Boolean).join('; ')})`;
}

export function renderSlotSchema({ from, slots }: SlotSchemaView): string {
  return lines(`${slots.length} declared slot(s), from the ${from}'s schema.`, bullets(slots.map(line)));
}

export const getSlotSchema = defineTool({
  name: 'get_slot_schema',
  title: 'Get the slot schema',
  description: "Show the declared slots in force for this tenant: its own, or else the deployment's.",
  set: 'admin',
  capability: 'admin',
  effect: 'read',
  input: z.strictObject({}),
  run: async ({ services, tenant }): Promise<SlotSchemaView> => ({
    from: tenantSlots.get(tenant) ? 'tenant' : 'deployment',
    slots: slotsOf(services, tenant).all,
  }),
  render: renderSlotSchema,
});
