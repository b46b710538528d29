import { sourceKey } from '@vayl/memory/rules';
import { indexSlots } from '@vayl/memory/slots';
import type { MemorySettings } from '@vayl/runtime';
import { readSlotSchema } from './slot-schema.ts';
import { count, type Environment, list, readVariables, text } from './variable.ts';

export const MEMORY_VARIABLES = {
  VAYL_SLOT_SCHEMA: text().describe('Declared slots: a JSON file, or a preset such as `preset:coding`'),
  VAYL_TRUSTED_SOURCES: list().describe('List of sources that skip gates'),
  VAYL_PROPOSE_ONLY_SOURCES: list(['pasted', 'retrieved', 'web', 'email', 'document', 'tool']).describe(
    'List of sources that may add facts, but whose changes wait. `web` also covers `web_search`',
  ),
  VAYL_CRITICAL_CATEGORIES: list().describe('List of categories whose facts reach every recall'),
  VAYL_CRITICAL_BUDGET: count(200).describe('The most critical facts in a recall. Past it, the call fails'),
};

export function memorySettings(env: Environment): MemorySettings {
  const given = readVariables(env, MEMORY_VARIABLES);
  return {
    slots: indexSlots(given.VAYL_SLOT_SCHEMA ? readSlotSchema(given.VAYL_SLOT_SCHEMA) : []),
    trustedSources: new Set(given.VAYL_TRUSTED_SOURCES.map(sourceKey)),
    proposeOnlySources: new Set(given.VAYL_PROPOSE_ONLY_SOURCES.map(sourceKey)),
    criticalCategories: given.VAYL_CRITICAL_CATEGORIES,
    criticalBudget: given.VAYL_CRITICAL_BUDGET,
  };
}
