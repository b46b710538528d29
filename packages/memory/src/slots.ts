import { z } from 'zod';
import { subjectKey, toKey } from './names.ts';

const name = z.string().max(200).refine(toKey, 'needs a letter or a digit');

const CONFIRM_SWITCH = new Map([
  ['true', 'review'],
  ['false', 'off'],
]);

const declaredSlot = z.strictObject({
  name: name.transform(toKey),
  description: z.string().max(1000).default(''),
  aliases: z.array(name).max(100).default([]),
  category: name.transform(toKey).optional(),
  multi: z.boolean().default(false),
  verbatim: z.boolean().default(false),
  // `true` is 'review'. An enum of words keeps the advertised schema free of unions.
  confirm: z
    .preprocess(
      (given) => CONFIRM_SWITCH.get(String(given)) ?? given,
      z.enum(['off', 'review', 'removal', 'auto'], 'must be true, false, "review", "removal" or "auto"'),
    )
    .default('off'),
});

export type DeclaredSlot = z.output<typeof declaredSlot>;

/** Aliases ignore case and separators only. */
function spelling(subject: string): string {
  return toKey(subject).replaceAll('_', '');
}

function spellings(slot: DeclaredSlot): string[] {
  return [...new Set([slot.name, ...slot.aliases].map(spelling))];
}

export const declaredSlots = z
  .array(declaredSlot)
  .max(500)
  .superRefine((slots, context) => {
    const seen = new Set<string>();
    for (const taken of slots.flatMap(spellings)) {
      if (seen.has(taken)) context.addIssue({ code: 'custom', message: `'${taken}' names two slots` });
      seen.add(taken);
    }
  });

export const slotSchema = z.object({ slots: declaredSlots });

/** The keys that a slot's facts may have been stored under before it was declared, with its own key first. */
export function slotSubjects(slot: DeclaredSlot, entity: string | null = null): string[] {
  return [...new Set([slot.name, ...slot.aliases, spelling(slot.name)].map((name) => subjectKey(name, entity)))];
}

export interface SlotIndex {
  all: readonly DeclaredSlot[];
  /** The declared slot that a subject names, by name or alias, with or without its entity in front. */
  find(subject: string, entity?: string | null): DeclaredSlot | undefined;
}

export function indexSlots(all: readonly DeclaredSlot[]): SlotIndex {
  const bySpelling = new Map(all.flatMap((slot) => spellings(slot).map((key) => [key, slot] as const)));
  return {
    all,
    find(subject, entity) {
      if (all.length === 0) return undefined;
      const key = spelling(subject);
      const prefix = spelling(entity ?? '');
      return bySpelling.get(key) ?? (key.startsWith(prefix) ? bySpelling.get(key.slice(prefix.length)) : undefined);
    },
  };
}
