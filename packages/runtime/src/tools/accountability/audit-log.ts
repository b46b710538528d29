import { listEntries, userHash } from '@vayl/db';
import { z } from 'zod';
import type { Caller } from '../../access/caller.ts';
import * as field from '../../arguments/fields.ts';
import { entryLine, viewEntries } from '../../audit/entry-view.ts';
import { denied } from '../../refusal.ts';
import { fitting, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

/** Whose entries a call that names no user sees. Undefined is everyone's. */
function unnamedUser(caller: Caller): string | undefined {
  if (caller.pinned && caller.scopes?.includes(caller.defaultUser)) return caller.defaultUser;
  if (caller.scopes === null && (caller.role === 'admin' || caller.role === 'auditor')) return undefined;
  throw denied("the whole tenant's audit log is for admins and unscoped auditors. Pass a user_id within your scope.");
}

export const auditLog = defineTool({
  name: 'audit_log',
  title: 'Audit log',
  description: 'List who did what and when, newest first. Every call has an entry, reads and refusals included.',
  set: 'memory',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({
    limit: z.int().min(1).max(1000).default(50).describe('At most this many entries.'),
    user_id: field
      .name()
      .optional()
      .describe("One user's entries. Blank is the whole tenant, for admins and auditors."),
    cursor: z
      .string()
      .refine((value) => z.guid().safeParse(value).success, 'it is not a cursor that this tool gave')
      .optional()
      .describe('Where to continue, from the previous reply.'),
  }),

  async run(call, { limit, user_id = unnamedUser(call.caller), cursor }) {
    const user = user_id === undefined ? undefined : userHash(call.tenant, user_id);
    return call.read(async (tx) => {
      const listed = await listEntries(tx, { user, order: 'newest', after: cursor, limit: limit + 1 });
      const entries = fitting(await viewEntries(tx, call.caller, listed.slice(0, limit)), entryLine, 0.7);
      return { entries, next_cursor: entries.length < listed.length ? (entries.at(-1)?.id ?? null) : null };
    });
  },

  render: ({ entries, next_cursor }) =>
    lines(entries.map(entryLine), next_cursor && `There are older entries: pass cursor "${next_cursor}".`) ||
    'No audit entries.',
});
