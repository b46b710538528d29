import { callLocally } from '../call-locally.ts';
import { readConnection } from '../connect/connection.ts';
import { findProject } from '../connect/project.ts';
import { callRemotely, serverUrl } from '../connect/remote.ts';
import { withRuntime } from '../open-runtime.ts';
import { readSettings } from '../settings/index.ts';
import type { Environment } from '../settings/variable.ts';

/** A session waits for this. */
const TIMEOUT_MS = 10_000;

const FORMATS = {
  text: (text: string) => text,
  hook: (text: string) =>
    JSON.stringify({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text } }),
  cursor: (text: string) => JSON.stringify({ additional_context: text }),
};

interface Options {
  url?: string;
  user?: string;
  budget?: string;
  connection?: string;
  format: keyof typeof FORMATS;
}

export async function context({ url, user, budget, connection, format }: Options): Promise<void> {
  const base: Environment = connection ? readConnection(connection) : { ...process.env, VAYL_URL: undefined };
  const env = {
    ...base,
    VAYL_URL: url === undefined ? base.VAYL_URL : serverUrl(url),
    VAYL_USER_ID: user || base.VAYL_USER_ID || (connection ? undefined : findProject(process.cwd())?.user),
  };
  const { outcome, text } = env.VAYL_URL
    ? await callRemotely(env, 'get_context', { budget }, TIMEOUT_MS)
    : await locally(env, { budget });
  if (outcome !== 'ok') throw new Error(text);
  console.log(FORMATS[format](text));
}

function locally(env: Environment, args: object) {
  const settings = readSettings(env);
  return withRuntime(settings, (runtime) => callLocally(runtime, 'get_context', args, settings.local));
}
