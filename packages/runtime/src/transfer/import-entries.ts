import type { Tenant } from '@vayl/db';
import { canonicalBytes } from '@vayl/ledger';
import type { Change } from '@vayl/memory';
import type { Runtime } from '../runtime.ts';
import { callAsAdmin } from './call-as-admin.ts';
import type { Entry } from './entry.ts';
import { type BatchResult, importBatch } from './import-batch.ts';
import { entriesOf, type ReadOptions, type Survey } from './read-entries.ts';
import type { Progress } from './text-file.ts';

export interface ImportOptions extends ReadOptions {
  /** For entries that name no user. */
  defaultUser: string;
  source?: string | undefined;
  progress: Progress;
}

export interface Imported {
  /** The entries that no earlier import had stored. */
  stored: number;
  actions: Partial<Record<Change['action'], number>>;
  /** How many secrets were masked. */
  masked: number;
}

interface Batch {
  space: object;
  entries: Entry[];
  entry_ids: string[];
}

const BATCH_SIZE = 100;
/** Over all spaces, for a file whose users take turns. */
const MOST_WAITING = 2000;

/** An entry is known by its content and by how often that came before: in "A, B, A" the second A is news. */
function createKeys({ keys }: Tenant): (content: object) => string {
  const seen = new Map<number, number>();
  return (content) => {
    const key = keys.uuid('import', canonicalBytes(content).toString());
    const short = Number.parseInt(key.replaceAll('-', '').slice(0, 13), 16);
    const before = seen.get(short) ?? 0;
    seen.set(short, before + 1);
    return before === 0 ? key : keys.uuid('import', key, String(before));
  };
}

/** Stores a surveyed file, batch by batch. Whatever an earlier run stored is passed over, which is how it resumes. */
export async function importEntries(
  runtime: Runtime,
  tenant: Tenant,
  path: string,
  survey: Survey,
  options: ImportOptions,
): Promise<Imported> {
  const imported: Imported = { stored: 0, actions: {}, masked: 0 };
  const keyOf = createKeys(tenant);
  const batches = new Map<string, Batch>();
  let [read, done] = [0, 0];

  const flush = async (name: string): Promise<void> => {
    const batch = batches.get(name);
    if (!batch) return;
    batches.delete(name);
    const { space, ...rest } = batch;
    const args = { ...space, ...rest, started: tenant.now, source: options.source ?? null };
    const { text, data } = await callAsAdmin(runtime, tenant, importBatch, args);
    const { stored, actions } = data as BatchResult;
    imported.stored += stored;
    for (const action of actions) imported.actions[action] = (imported.actions[action] ?? 0) + 1;
    imported.masked += Number(/Masked (\d+)/.exec(text)?.[1] ?? 0);
    done += batch.entries.length;
    options.progress(done, survey.entries);
  };
  const flushAll = async (): Promise<void> => {
    for (const name of batches.keys()) await flush(name);
  };

  // Current values go first, so that their own history can neither outdate them nor make them wait at a gate.
  for (const past of survey.past > 0 ? [false, true] : [false]) {
    for await (const { entry } of entriesOf(path, options)) {
      if (entry?.past !== past) continue;
      const { user_id, agent_id = '', run_id = '', ...content } = entry;
      const space = { user_id: options.user ?? user_id ?? options.defaultUser, agent_id, run_id };
      const name = JSON.stringify(space);
      // A reader looks at the space, so all that came before must be in it.
      const needsReading = !content.facts?.length;
      if (needsReading) await flush(name);
      const batch = batches.getOrInsertComputed(name, () => ({ space, entries: [], entry_ids: [] }));
      batch.entries.push(content);
      batch.entry_ids.push(keyOf({ ...space, ...content }));
      read++;
      if (needsReading || batch.entries.length === BATCH_SIZE) await flush(name);
      else if (read - done >= MOST_WAITING) await flushAll();
    }
    await flushAll();
  }
  return imported;
}
