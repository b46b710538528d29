import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { count, type Environment, readVariables, text, toggle } from './variable.ts';

export const userFolders = envPaths('vayl', { suffix: '' });

const masterKeyVariable = () =>
  z
    .string()
    .refine((value) => !value.startsWith('vayl_sk_'), {
      error:
        'holds an API key, but it is the master key that encrypts the store: 64 hex digits. Some curl examples use the same name for an API key; keep that in another variable, such as VAYL_API_KEY',
      abort: true,
    })
    .regex(/^[0-9a-f]{64}$/i, 'must be 64 hex digits, as `openssl rand -hex 32` makes')
    .transform((hex) => Buffer.from(hex, 'hex'))
    .optional();

export const STORAGE_VARIABLES = {
  VAYL_DB: text().describe("The embedded store's folder. Unset, `~/.local/share/vayl/store` on Linux"),
  VAYL_DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional()
    .describe('`postgres://…`, to use Postgres instead. Needs `VAYL_KEY`'),
  VAYL_DB_POOL_SIZE: count(10, 1000)
    .refine((size) => size > 0, 'must be at least 1')
    .describe('Postgres connections of each process'),
  VAYL_DB_TIMEOUT: count(30, 86_400).describe(
    'Seconds that a Postgres statement may take or go unanswered; 0 is for ever',
  ),
  VAYL_KEY: masterKeyVariable().describe(
    'The master key, as 64 hex digits. Unset, the embedded store makes `master.key`',
  ),
  VAYL_KEY_PREVIOUS: masterKeyVariable().describe('The old master key, while it is being changed'),
  VAYL_ENCRYPT: toggle()
    .optional()
    .describe('`off` makes a new store that keeps text unencrypted. Unset, a new store encrypts'),
};

export interface StorageSettings {
  /** The embedded store's folder, which is used when there is no `url`. */
  folder: string;
  url: string | undefined;
  poolSize: number;
  /** How long Postgres may leave a statement unanswered; 0 is for ever. */
  deadlineMs: number;
  key: Buffer | undefined;
  previousKey: Buffer | undefined;
  encrypt: boolean | undefined;
}

export function storageSettings(env: Environment): StorageSettings {
  const given = readVariables(env, STORAGE_VARIABLES);
  // An MCP client starts its servers without a shell, so nothing else would expand the tilde.
  const folder = resolve(given.VAYL_DB?.replace(/^~(?=$|[/\\])/, homedir()) ?? join(userFolders.data, 'store'));
  if (given.VAYL_DATABASE_URL && !given.VAYL_KEY) {
    throw new Error(
      'VAYL_KEY must be set with VAYL_DATABASE_URL. Make one with `openssl rand -hex 32` and keep it safe: the data cannot be read without it.',
    );
  }
  if (!given.VAYL_DATABASE_URL && statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Error(
      `VAYL_DB names a file (${folder}), but the embedded store is a folder. Set it to a folder. A SQLite file is not read directly: save each user's export_memory reply from the old server, and run \`vayl import\` on those.`,
    );
  }
  return {
    folder,
    url: given.VAYL_DATABASE_URL,
    poolSize: given.VAYL_DB_POOL_SIZE,
    deadlineMs: given.VAYL_DB_TIMEOUT * 1000,
    key: given.VAYL_KEY,
    previousKey: given.VAYL_KEY_PREVIOUS,
    encrypt: given.VAYL_ENCRYPT,
  };
}
