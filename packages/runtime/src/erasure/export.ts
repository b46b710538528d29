import {
  type ExportedRecord,
  type ExportPage,
  erasureReceipts,
  listEntries,
  openSpace,
  type SpaceRef,
  type Transaction,
  USER_DATA,
} from '@vayl/db';
import { iso } from '@vayl/memory';
import { invalid } from '../refusal.ts';

/** JSON takes more tokens than prose, so a page is smaller than other replies. */
const PAGE_BYTES = 44_000;
const RECORDS_PER_READ = 100;
/** As many characters as fit in a page at four bytes each. */
const PART = /.{1,11000}/gsu;

export interface Exported {
  user: string;
  /** The one space that was asked for, if not all. */
  only: string | undefined;
  spaces: SpaceRef[];
  /** Whether a record that is larger than a page comes whole, rather than in parts. */
  wholeRecords: boolean;
}

/** One kind of record in one place. Sections are exported in the order of their keys. */
interface Section {
  key: string;
  name: string;
  read(page: ExportPage): Promise<ExportedRecord[]>;
}

/**
 * A section, the last id given from it, and how far the next record has been given. It has a check: one that was
 * mistyped would skip records unseen.
 */
function cursorAt(
  { tenant }: Transaction,
  { user, only = '' }: Exported,
  key: string,
  after: string,
  given = '',
): string {
  return [key, after, given, tenant.keys.uuid('export', user, only, key, after, given).slice(0, 8)].join('~');
}

/** The part that follows those `given`. A record that has changed since then starts again from its first. */
function nextPart({ tenant }: Transaction, id: ExportedRecord['id'], json: string, given: string) {
  const parts = json.match(PART) ?? [];
  const version = tenant.keys.uuid('export', json).slice(0, 8);
  const [count, of] = given.split('.');
  const part = of === version ? Number(count) + 1 : 1;
  return {
    record: { id, part, parts: parts.length, json: parts[part - 1] },
    given: part < parts.length ? `${part}.${version}` : null,
  };
}

function spaceSections(tx: Transaction, ref: SpaceRef): Section[] {
  const place = { agent_id: ref.agentId, run_id: ref.runId };
  return USER_DATA.map((kind, order) => ({
    key: `${ref.id}.${String(order).padStart(2, '0')}`,
    name: kind.name,
    read: async (page) => (await kind.export(openSpace(tx, ref), page)).map((record) => ({ ...record, ...place })),
  }));
}

/** These outlive the spaces that they are about. The audit log comes last, since each page adds to it. */
function userSections(tx: Transaction, { user, only }: Exported): Section[] {
  const receipts: Section['read'] = async ({ after, limit }) =>
    (await erasureReceipts(tx, Number(after), limit, user, only)).map((one) => ({ id: one.payload.id, ...one }));
  const entries: Section['read'] = async ({ after, limit }) => {
    const listed = await listEntries(tx, { user, space: only, order: 'oldest', after: after ?? undefined, limit });
    return listed.map(({ entry: { id, at, action, outcome, principal, detail }, seq }) => {
      return { id, seq, at: iso(at), action, outcome, principal, detail };
    });
  };
  return [
    { key: 'user.0', name: 'receipts', read: receipts },
    { key: 'user.1', name: 'audit', read: entries },
  ];
}

/** As many records as fit, by kind, and the cursor of the rest. */
export async function exportPage(
  tx: Transaction,
  exported: Exported,
  cursor = '',
): Promise<{ records: Record<string, ExportedRecord[]>; next: string | null }> {
  const [from = '', resumed = '', given = ''] = cursor.split('~');
  if (cursor && cursor !== cursorAt(tx, exported, from, resumed, given)) {
    throw invalid(
      'That is not a cursor of this export. Pass next_cursor as it came, with the same user, agent and run.',
    );
  }
  const ofUser = userSections(tx, exported);
  const sections = [...exported.spaces.flatMap((ref) => spaceSections(tx, ref)), ...ofUser]
    .filter(({ key }) => key >= from)
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const records = Object.fromEntries([...USER_DATA, ...ofUser].map(({ name }) => [name, [] as ExportedRecord[]]));

  let bytes = 0;
  for (const { key, name, read } of sections) {
    let after = (key === from && resumed) || null;
    for (let full = true; full;) {
      const page = await read({ after, limit: RECORDS_PER_READ });
      for (const record of page) {
        const json = JSON.stringify(record);
        const size = Buffer.byteLength(json);
        const here = (part?: string): string => cursorAt(tx, exported, key, after ?? '', part);
        if (bytes > 0 && bytes + size > PAGE_BYTES) return { records, next: here() };
        const cut = size > PAGE_BYTES && !exported.wholeRecords ? nextPart(tx, record.id, json, given) : null;
        bytes += size;
        records[name]?.push(cut?.record ?? record);
        if (cut?.given) return { records, next: here(cut.given) };
        after = String(record.id);
      }
      full = page.length === RECORDS_PER_READ;
    }
  }
  return { records, next: null };
}
