import { text as readText } from 'node:stream/consumers';
import { callLocally, toolNamed } from '../call-locally.ts';
import { withRuntime } from '../open-runtime.ts';
import { readSettings } from '../settings/index.ts';

export async function call(name: string, json: string, options: { json?: boolean }): Promise<void> {
  const settings = readSettings();
  toolNamed(name);
  const args = parse(json === '-' ? await readText(process.stdin) : json);
  const { defaultUser } = settings.local;
  await withRuntime(settings, async (runtime) => {
    const { outcome, text, data } = await callLocally(runtime, name, args, { defaultUser });
    console.log(options.json && outcome === 'ok' ? JSON.stringify(data, null, 2) : text);
    const blocked = (data as { safe?: boolean } | null)?.safe === false;
    if (outcome !== 'ok' || blocked) process.exitCode = 1;
  });
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(
      `the arguments are not JSON (${(error as Error).message}). For example: vayl call remember '{"text": "We use Redux for state"}'`,
    );
  }
}
