import { readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { CORE_TOOLS, TOOLS, type Tool } from '@vayl/runtime';
import type { Advertised } from '@vayl/runtime/mcp';
import { build } from 'esbuild';
import root from '../../package.json' with { type: 'json' };

const here = import.meta.dirname;
const outdir = join(here, 'dist');
const packages = join(here, '../../packages');

const workers = (await readdir(packages, { recursive: true })).filter(
  (path) => path.endsWith('.worker.ts') && !path.includes('node_modules'),
);

await rm(outdir, { recursive: true, force: true });
await build({
  entryPoints: [join(here, 'src/main.ts'), ...workers.map((path) => join(packages, path))].map((path) => ({
    in: path,
    out: basename(path, '.ts'),
  })),
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // The root's dependencies load WebAssembly and data files from their own folders. All else is bundled, to start fast.
  external: [...Object.keys(root.dependencies), 'onnxruntime-node', 'pg-native'],
  banner: {
    js: "import { createRequire as newRequire } from 'node:module'; const require = newRequire(import.meta.url);",
  },
  logLevel: 'warning',
});

// The stdio server answers its handshake from this list, before it loads the tools themselves.
const advertised = ({ name, title, description, set, effect, openWorld, schema }: Tool): Advertised => ({
  name,
  title,
  description,
  set,
  effect,
  openWorld,
  schema,
});
const memoryTools = TOOLS.filter((tool) => tool.set === 'memory');
await writeFile(
  join(outdir, 'tools.json'),
  JSON.stringify({ all: memoryTools.map(advertised), core: CORE_TOOLS.map(advertised) }),
);
