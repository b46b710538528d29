import { fileURLToPath } from 'node:url';
import { type Database, masterKey, openDatabase } from '@vayl/db';
import type { Environment } from '../../tests/support/commands.ts';

/** Opens a store on Postgres with the product's own code, beside any server. */
export function openDirectly(env: Environment): Promise<Database> {
  return openDatabase({
    connection: { connectionString: env.VAYL_DATABASE_URL },
    migrations: fileURLToPath(new URL('../../drizzle', import.meta.url)),
    master: masterKey(Buffer.from(env.VAYL_KEY ?? '', 'hex')),
  });
}
