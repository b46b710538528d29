import { z } from 'zod';
import * as field from '../arguments/fields.ts';

const names = z.object({
  tenant: field.tenantName().optional(),
  user: field.text(field.LIMITS.name).optional(),
  source: field.text(field.LIMITS.name).optional(),
});

/** Holds the names on a command line to the rules for arguments. A variable that came out empty is refused. */
export function checkNames(options: z.input<typeof names>): void {
  const [issue] = names.safeParse(options).error?.issues ?? [];
  if (issue) throw new Error(`--${String(issue.path[0])} is not valid: ${issue.message}.`);
}
