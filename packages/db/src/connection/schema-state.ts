import type pg from 'pg';
import { migrate, migrationScript, pendingMigrations, readMigrations } from './migrate.ts';
import { createPool } from './pool.ts';

export interface SchemaState {
  known: number;
  pending: number;
  /** The SQL that applies the pending ones. */
  script: string;
}

/** The state that the schema was found in. It changes nothing unless `apply` is set. */
export async function inspectSchema(connection: pg.PoolConfig, folder: string, apply: boolean): Promise<SchemaState> {
  const migrations = readMigrations(folder);
  const pool = createPool(connection);
  try {
    return await pool.use(async ({ client }) => {
      const pending = await pendingMigrations(client, migrations);
      const script = await migrationScript(client, pending);
      if (apply) await migrate(client, migrations);
      return { known: migrations.length, pending: pending.length, script };
    });
  } finally {
    await pool.close();
  }
}
