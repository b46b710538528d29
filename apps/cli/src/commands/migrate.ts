import { inspectSchema } from '@vayl/db';
import { shipped } from '../installation.ts';
import { reachStore } from '../open-store.ts';
import { readSettings } from '../settings/index.ts';

export async function migrate(action: 'status' | 'up' | 'sql'): Promise<void> {
  const store = await reachStore(readSettings().storage);
  const { known, pending, script } = await inspectSchema(store.connection, shipped('drizzle'), action === 'up').finally(
    store.close,
  );
  const current = `The schema is up to date: ${known} of ${known} migrations applied.`;
  const report = {
    status: pending
      ? `${known - pending} of ${known} migrations applied, ${pending} pending. Run: vayl migrate up`
      : current,
    up: pending ? `Applied ${pending} migration(s). ${current}` : current,
    sql: pending ? script : `-- ${current}`,
  };
  console.log(report[action]);
}
