import { declaredSlots, PRESET_NAMES, PRESETS } from '@vayl/memory';
import { z } from 'zod';
import { tenantSlots } from '../../slots.ts';
import { defineTool } from '../../tool.ts';
import { renderSlotSchema, type SlotSchemaView } from './get-slot-schema.ts';

export const setSlotSchema = defineTool({
  name: 'set_slot_schema',
  title: 'Set the slot schema',
  description:
    "Declare this tenant's slots, in place of its earlier ones and of the deployment's. Give one of slots, preset and reset. Stored facts are kept, and come under the new slots.",
  set: 'admin',
  capability: 'admin',
  effect: 'write',
  input: z
    .strictObject({
      slots: declaredSlots.optional().describe('As in [{"name": "allergy", "multi": true, "confirm": "removal"}].'),
      preset: z.enum(PRESET_NAMES).optional().describe('A ready-made schema.'),
      reset: z.boolean().default(false).describe("Go back to the deployment's schema."),
    })
    .refine(({ slots, preset, reset }) => [slots, preset, reset].filter(Boolean).length === 1, {
      message: 'give exactly one of slots, preset and reset',
    }),

  async run(call, { preset, ...args }): Promise<SlotSchemaView> {
    const slots = preset ? declaredSlots.parse(PRESETS[preset]) : args.slots;
    await call.write((tx) => tenantSlots.set(tx, slots));
    return slots ? { from: 'tenant', slots } : { from: 'deployment', slots: call.services.memory.slots.all };
  },

  render: renderSlotSchema,
});
