import type { Tenant } from '@vayl/db';
import type { Runtime } from '../runtime.ts';
import { exportMemory } from '../tools/compliance/export-memory.ts';
import { callAsAdmin } from './call-as-admin.ts';
import { USER_FORMAT } from './formats/json.ts';
import { writeLines } from './text-file.ts';

type Page = { next_cursor: string | null; facts: unknown[] };

/** Writes a head, then each page of `export_memory` as a line. Resolves to the number of facts. */
export async function exportUser(runtime: Runtime, tenant: Tenant, userId: string, path: string): Promise<number> {
  let facts = 0;
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify(USER_FORMAT)}\n`;
    let cursor: string | null = null;
    do {
      const args = { user_id: userId, cursor, whole_records: true };
      const page = (await callAsAdmin(runtime, tenant, exportMemory, args)).data as Page;
      facts += page.facts.length;
      cursor = page.next_cursor;
      yield `${JSON.stringify(page)}\n`;
    } while (cursor !== null);
  }
  await writeLines(path, lines());
  return facts;
}
