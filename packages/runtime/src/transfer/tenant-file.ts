import { createHash } from 'node:crypto';
import {
  auditLocalAction,
  type Database,
  dumpHead,
  dumpRows,
  type RowPage,
  restoreTenant,
  type Tenant,
  type TenantHead,
  type Transaction,
} from '@vayl/db';
import { z } from 'zod';
import * as field from '../arguments/fields.ts';
import { BadFile, linesOf, type Progress, startOf, writeLines } from './text-file.ts';

const FORMAT = 'vayl-tenant';
const VERSION = 1;
const PAGE_CHARACTERS = 500_000;

/** A row of a decision may hold many long facts, in hex. */
const LONGEST_LINE = 100_000_000;

const headSchema = z.object({
  tenant: field.tenantName(),
  created_at: z.iso.datetime(),
  encrypted: z.boolean(),
  keys: z.base64(),
  settings: z.base64().nullable(),
  erasure_epoch: z.int32(),
  tables: z.record(z.string(), z.array(z.string())),
}) satisfies z.ZodType<TenantHead>;

/** The rows of each table. */
type Counts = Record<string, number>;

/** Writes a tenant as it is at one instant: a head, a line per row, and a digest of all that. */
export async function exportTenant(db: Database, tenant: Tenant, path: string): Promise<number> {
  await db.write(tenant, async (tx) => auditLocalAction(tx, 'export_tenant'));
  let rows = 0;
  async function* lines(tx: Transaction): AsyncGenerator<string> {
    const digest = createHash('sha256');
    const counted = (page: string[]): string => {
      const text = page.map((line) => `${line}\n`).join('');
      digest.update(text);
      return text;
    };
    const stamp = { format: FORMAT, version: VERSION, exported_at: new Date(tenant.now) };
    yield counted([JSON.stringify({ ...stamp, ...(await dumpHead(db, tx)) })]);
    rows = 0;
    for await (const page of dumpRows(tx)) {
      rows += page.length;
      yield counted(page);
    }
    yield `${JSON.stringify({ sha256: digest.digest('hex') })}\n`;
  }
  await db.read(tenant, (tx) => writeLines(path, lines(tx)));
  return rows;
}

export async function isTenantFile(path: string): Promise<boolean> {
  return new RegExp(`"format":\\s*"${FORMAT}"`).test((await startOf(path)).slice(0, 100));
}

/** The head comes as a page of no table. Throws after the last page unless the digest holds. */
async function* pagesOf(path: string): AsyncGenerator<RowPage> {
  const digest = createHash('sha256');
  let stated: string | undefined;
  let page: RowPage = { table: '', lines: [] };
  let size = 0;
  let number = 0;
  for await (const line of linesOf(path, LONGEST_LINE)) {
    number++;
    if (line.trim() === '') continue;
    if (stated) throw new BadFile(number, 'it has been altered: there is more after the line with its digest.');
    stated = /^\s*\{\s*"sha256":\s*"([0-9a-f]{64})"\s*\}\s*$/.exec(line)?.[1];
    if (stated) continue;
    digest.update(`${line}\n`);
    const table = /^\{"table":"(\w+)"/.exec(line)?.[1] ?? '';
    if (table !== page.table || size > PAGE_CHARACTERS) {
      yield page;
      [page, size] = [{ table, lines: [] }, 0];
    }
    page.lines.push(line);
    size += line.length;
  }
  if (!stated) throw new BadFile(null, 'it is truncated: its last line, with the digest, is missing.');
  if (stated !== digest.digest('hex'))
    throw new BadFile(null, 'it has been altered or reformatted: its digest does not match.');
  yield page;
}

function headIn(line = ''): TenantHead {
  let given: { version?: unknown };
  try {
    given = Object(JSON.parse(line));
  } catch {
    throw new BadFile(1, 'its head is not JSON.');
  }
  if (typeof given.version === 'number' && given.version > VERSION) {
    throw new BadFile(1, `it is in version ${given.version} of the format, and this is version ${VERSION}. Upgrade.`);
  }
  const { data, error } = headSchema.extend({ version: z.literal(VERSION) }).safeParse(given);
  if (data) return data;
  throw new BadFile(1, `its head has no valid '${String(error.issues[0]?.path[0])}'.`);
}

/** Checks the whole file first, so that damage is reported as such and not as whatever the database makes of it. */
export async function restoreFromFile(
  db: Database,
  path: string,
  options: { tenant?: string | undefined; dryRun?: boolean | undefined; progress: Progress },
): Promise<{ tenant: string; counts: Counts }> {
  const counts: Counts = {};
  let first: string | undefined;
  let total = 0;
  for await (const { table, lines } of pagesOf(path)) {
    first ??= lines[0];
    if (table === '') continue;
    counts[table] = (counts[table] ?? 0) + lines.length;
    total += lines.length;
  }
  const head = headIn(first);
  async function* rows(): AsyncGenerator<RowPage> {
    let done = 0;
    for await (const page of pagesOf(path)) {
      if (page.table === '') continue;
      yield page;
      done += page.lines.length;
      options.progress(done, total);
    }
  }
  const tenant = options.tenant ?? head.tenant;
  await restoreTenant(db, { ...head, tenant }, options.dryRun ? null : rows);
  return { tenant, counts };
}
