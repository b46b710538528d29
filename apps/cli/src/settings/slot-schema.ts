import { readFileSync } from 'node:fs';
import { PRESET_NAMES, PRESETS } from '@vayl/memory/presets';
import { type DeclaredSlot, slotSchema } from '@vayl/memory/slots';
import { z } from 'zod';

const PRESET = /^preset:\s*/i;

/** The slots that `VAYL_SLOT_SCHEMA` names. Starting without a gate that was asked for is worse than not starting. */
export function readSlotSchema(setting: string): DeclaredSlot[] {
  const parsed = slotSchema.safeParse(PRESET.test(setting) ? preset(setting.replace(PRESET, '')) : file(setting));
  if (parsed.success) return parsed.data.slots;
  throw new Error(
    `VAYL_SLOT_SCHEMA is not a slot schema such as {"slots": [{"name": "allergy", "multi": true}]}:\n${z.prettifyError(parsed.error)}`,
  );
}

function preset(given: string): unknown {
  const name = PRESET_NAMES.find((known) => known === given.toLowerCase());
  if (!name) throw new Error(`VAYL_SLOT_SCHEMA names an unknown preset. There are ${PRESET_NAMES.join(', ')}.`);
  return { slots: PRESETS[name] };
}

function file(path: string): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  } catch (error) {
    throw new Error(
      `VAYL_SLOT_SCHEMA must be a JSON file in UTF-8, or a preset such as preset:coding: ${(error as Error).message}`,
    );
  }
}
