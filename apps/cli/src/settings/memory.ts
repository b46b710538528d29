import { indexSlots, sourceKey } from '@vayl/memory';
import type { MemorySettings } from '@vayl/runtime';
import { readSlotSchema } from './slot-schema.ts';
import { count, type Environment, list, readVariables, text } from './variable.ts';

export function memorySettings(env: Environment): MemorySettings {
  const given = readVariables(env, {
    VAYL_SLOT_SCHEMA: text(),
    VAYL_TRUSTED_SOURCES: list(),
    VAYL_PROPOSE_ONLY_SOURCES: list(['pasted', 'retrieved', 'web', 'email', 'document', 'tool']),
    VAYL_CRITICAL_CATEGORIES: list(),
    VAYL_CRITICAL_BUDGET: count(200),
  });
  return {
    slots: indexSlots(given.VAYL_SLOT_SCHEMA ? readSlotSchema(given.VAYL_SLOT_SCHEMA) : []),
    trustedSources: new Set(given.VAYL_TRUSTED_SOURCES.map(sourceKey)),
    proposeOnlySources: new Set(given.VAYL_PROPOSE_ONLY_SOURCES.map(sourceKey)),
    criticalCategories: given.VAYL_CRITICAL_CATEGORIES,
    criticalBudget: given.VAYL_CRITICAL_BUDGET,
  };
}
