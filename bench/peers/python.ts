import { existsSync, readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Rig } from './contender.ts';
import { exec } from './processes.ts';

/** The peers' interpreter. Hindsight needs onnxruntime, which has no build for a later one. */
export const PYTHON = `python${readFileSync(new URL('.python-version', import.meta.url), 'utf8').trim()}`;

/** Installs packages from PyPI into a virtual environment, unless it has them, and resolves to its `bin` folder. */
export async function install(scratch: string, name: string, requirements: string[]): Promise<string> {
  const folder = join(scratch, name);
  const [receipt, wanted] = [join(folder, 'installed.txt'), [PYTHON, ...requirements].join('\n')];
  if (!existsSync(receipt) || (await readFile(receipt, 'utf8')) !== wanted) {
    const uv = join(scratch, 'uv/bin/uv');
    if (!existsSync(uv)) {
      await exec(PYTHON, ['-m', 'venv', join(scratch, 'uv')]);
      await exec(join(scratch, 'uv/bin/pip'), ['install', '-q', 'uv']);
    }
    await exec(uv, ['venv', '-q', '--clear', '--python', PYTHON, folder]);
    await exec(uv, ['pip', 'install', '-q', '--python', folder, ...requirements]);
    await writeFile(receipt, wanted);
  }
  return join(folder, 'bin');
}

/**
 * A peer inherits no setting, and has telemetry and update checks off. Its proxy is the model's process, which refuses
 * and reports any request for another host.
 */
export function peerEnvironment({ home, model }: Rig, bin: string): Record<string, string> {
  return {
    PATH: `${bin}:/usr/bin:/bin`,
    HOME: home,
    HTTP_PROXY: model,
    HTTPS_PROXY: model,
    NO_PROXY: '127.0.0.1,localhost',
    DO_NOT_TRACK: '1',
    MEM0_TELEMETRY: 'False',
    HINDSIGHT_API_OTEL_TRACES_ENABLED: 'false',
    FASTMCP_CHECK_FOR_UPDATES: 'off',
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    HF_HUB_OFFLINE: '1',
  };
}
