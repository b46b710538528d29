import { z } from 'zod';
import * as field from '../arguments/fields.ts';
import { toPlainSchema } from '../arguments/json-schema.ts';
import { tolerate } from '../arguments/tolerate.ts';
import { invalid } from '../refusal.ts';
import { statedFact } from '../tools/memory/remember.ts';

/** One message of an import: what a call of `remember` would carry, and the times that only a source can know. */
export const entry = z.strictObject({
  text: field.text(field.LIMITS.value).optional(),
  facts: z
    .array(statedFact.extend({ statement: field.text(field.LIMITS.text).optional() }))
    .max(field.LIMITS.facts)
    .default([]),
  source: field.name().optional(),
  metadata: field.metadata().default({}),
  observed_at: field.instant().optional(),
  valid_from: field.instant().optional(),
  expires_at: field.instant().optional(),
  /** Its facts had stopped holding by `observed_at`, so they are filed as history and retire nothing. */
  past: z.boolean().default(false),
});

const placed = entry.extend({
  user_id: field.name().optional(),
  agent_id: field.space.agent_id,
  run_id: field.space.run_id,
});
const placedSchema = toPlainSchema(placed);

export type Entry = z.input<typeof placed>;

/** The entry as the pipeline will read it. Refuses now whatever would be refused then, when part is already stored. */
export function checkEntry(given: object): Entry {
  const defined = JSON.parse(JSON.stringify(given));
  const tidy = tolerate(defined, placedSchema) as Entry;
  const [issue] = placed.safeParse(tidy, { reportInput: true }).error?.issues ?? [];
  if (issue) {
    const name = issue.path.findLast((step) => typeof step === 'string');
    throw invalid(`'${name}' ${issue.input == null ? 'is missing' : `is not valid: ${issue.message}`}.`);
  }
  if (tidy.text === undefined && !tidy.facts?.length) throw invalid('it needs a subject and a value, or a text.');
  return tidy;
}
