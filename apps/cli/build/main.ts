import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { CORE_TOOLS, TOOLS, type Tool } from '@vayl/runtime';
import type { Advertised } from '@vayl/runtime/mcp';
import { build } from 'esbuild';
import root from '../../../package.json' with { type: 'json' };
import { cli, dist, FOR_NODE, shakeZod } from './options.ts';
import { buildScript, cacheScript } from './script.ts';

const packages = join(cli, '../../packages');

const workers = (await readdir(packages, { recursive: true })).filter(
  (path) => path.endsWith('.worker.ts') && !path.includes('node_modules'),
);

await rm(dist, { recursive: true, force: true });
await mkdir(dist);
const modules = await buildScript();
await build({
  ...FOR_NODE,
  entryPoints: [...modules, ...workers.map((path) => join(packages, path))].map((path) => ({
    in: path,
    out: basename(path, '.ts'),
  })),
  outdir: dist,
  splitting: true,
  format: 'esm',
  plugins: [shakeZod],
  // The root's dependencies load WebAssembly and data files from their own folders. All else is bundled, to start fast.
  external: [...Object.keys(root.dependencies), 'onnxruntime-node', 'pg-native'],
  banner: {
    js: "import { createRequire as newRequire } from 'node:module'; const require = newRequire(import.meta.url);",
  },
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
  join(dist, 'tools.json'),
  JSON.stringify({ all: memoryTools.map(advertised), core: CORE_TOOLS.map(advertised) }),
);

cacheScript();
