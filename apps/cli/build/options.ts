import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';

export const cli = join(import.meta.dirname, '..');
export const dist = join(cli, 'dist');

/** esbuild keeps the whole of a namespace that is imported by name, which for zod means every locale. */
export const shakeZod: Plugin = {
  name: 'shake-zod',
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      loader: 'ts',
      contents: (await readFile(path, 'utf8')).replace(/^import \{ z \} from 'zod'/m, "import * as z from 'zod'"),
    }));
  },
};

export const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node26',
  logLevel: 'warning',
} satisfies BuildOptions;
