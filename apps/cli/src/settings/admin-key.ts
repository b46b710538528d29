import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { type Environment, readVariables, text } from './variable.ts';

const apiKey = z
  .string()
  .regex(
    /^vayl_sk_[\w-]{32,256}$/,
    'must be vayl_sk_ and 32 or more random characters: echo vayl_sk_$(openssl rand -hex 32)',
  );

export const ADMIN_KEY_VARIABLES = {
  VAYL_ADMIN_KEY: apiKey
    .optional()
    .describe("The operator's first API key: `vayl_sk_` and 32 or more random characters"),
  VAYL_ADMIN_KEY_FILE: text().describe('A file that holds that key, such as a mounted secret'),
};

/** The operator's first API key, when it comes from a secret. */
export function adminKeySetting(env: Environment): string | undefined {
  const { VAYL_ADMIN_KEY: key, VAYL_ADMIN_KEY_FILE: file } = readVariables(env, ADMIN_KEY_VARIABLES);
  if (file === undefined) return key;
  if (key) throw new Error('VAYL_ADMIN_KEY and VAYL_ADMIN_KEY_FILE are both set. Keep one.');
  return readVariables({ VAYL_ADMIN_KEY_FILE: read(file) }, { VAYL_ADMIN_KEY_FILE: z.string('is empty').pipe(apiKey) })
    .VAYL_ADMIN_KEY_FILE;
}

function read(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new Error(`VAYL_ADMIN_KEY_FILE cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}
