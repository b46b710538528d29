import type { Vayl } from '@vayl/client';

/** Every page of a user's export, joined into one document. It rejects rather than give a part. */
export async function exportUser(vayl: Vayl, user: string, onProgress: (records: number) => void): Promise<object> {
  const records: Record<string, unknown[]> = {};
  for (let cursor: string | undefined; ;) {
    const { data } = await vayl.call('export_memory', { user_id: user, cursor, whole_records: true });
    for (const [kind, page] of Object.entries(data)) {
      if (Array.isArray(page)) records[kind] = (records[kind] ?? []).concat(page);
    }
    onProgress(Object.values(records).reduce((sum, { length }) => sum + length, 0));
    if (data.next_cursor === null) return { ...data, ...records };
    cursor = data.next_cursor;
  }
}
