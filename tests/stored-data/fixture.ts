import type pg from 'pg';
import type { Environment } from '../support/commands.ts';
import { asEmbedder, type ScriptedModel, startScriptedModel, wordVector } from '../support/scripted-model.ts';

export const FIXTURES = new URL('fixtures/', import.meta.url);

/** A fixture's `.json` file. Its rows are in the `.sql` file of the same name. */
export interface Manifest {
  /** How many migrations the store had. */
  migrations: number;
  embeddedMajor: number;
  masterKey: string;
  keys: { operator: string; admin: string; scoped: string; revoked: string };
  checkpoint: string;
}

export async function postgresMajor(client: pg.Client): Promise<number> {
  const { rows } = await client.query(`select current_setting('server_version_num')::int / 10000 as major`);
  return rows[0].major;
}

/** An embedder with short vectors, for which an automobile is a Civic. */
export async function startEmbedder(): Promise<ScriptedModel & { env: Environment }> {
  const model = await startScriptedModel(({ texts }) => ({
    vectors: texts.map((text) => wordVector(/civic|automobile/i.test(text) ? 'car' : text, 64)),
  }));
  return { ...model, env: asEmbedder(model) };
}
