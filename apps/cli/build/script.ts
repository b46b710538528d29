import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { cli, dist, FOR_NODE, shakeZod } from './options.ts';

const STDIO_COMMANDS = ['mcp', 'serve-saved'];

/** Puts `contents` in the place of a module that a library imports for a feature that Vayl does not use. */
function leaveOut(filter: RegExp, library: string, contents: string): Plugin {
  return {
    name: library,
    setup(build) {
      build.onResolve({ filter }, ({ path, importer }) =>
        importer.includes(library) ? { path, namespace: library } : null,
      );
      build.onLoad({ filter, namespace: library }, () => ({ contents }));
    },
  };
}

const UNUSED = [
  // Ajv checks the answers to elicitation forms.
  leaveOut(
    /\/server\/_shims$/,
    'modelcontextprotocol',
    'export const { process } = globalThis; export class DefaultJsonSchemaValidator {}',
  ),
  // Commander can run a subcommand as a program of its own.
  leaveOut(/^node:child_process$/, 'commander', ''),
];

/**
 * Bundles the command line and all that a stdio handshake needs as one function, which bin/main.js calls.
 * Resolves to the source files that it loads on demand, which have to be built as modules.
 */
export async function buildScript(): Promise<string[]> {
  const modules = new Set<string>();
  const onDemand: Plugin = {
    name: 'on-demand',
    setup(build) {
      build.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
        const name = basename(path, '.ts');
        if (kind !== 'dynamic-import' || STDIO_COMMANDS.includes(name)) return null;
        modules.add(join(resolveDir, path));
        return { path: `module:${name}`, external: true };
      });
    },
  };
  const { outputFiles } = await build({
    ...FOR_NODE,
    entryPoints: [join(cli, 'src/main.ts')],
    format: 'cjs',
    minify: true,
    plugins: [shakeZod, ...UNUSED, onDemand],
    define: { 'import.meta.url': 'scriptUrl' },
    banner: {
      js: `(function (require, loadModule, filename) { 'use strict';
        const module = {}, scriptUrl = require('node:url').pathToFileURL(filename).href;`,
    },
    footer: { js: 'return module.exports; })' },
    write: false,
  });
  const source = outputFiles.map(({ text }) => text.replaceAll('import("module:', 'loadModule("')).join('');
  await writeFile(join(dist, 'main.cjs'), source);
  return [...modules];
}

const HANDSHAKE = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'build', version: '0' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

/** V8 caches only the functions that have run, so the script shakes hands once. It gets no module, and so opens no store. */
export function cacheScript(): void {
  const rehearsal = `
    const { main, script, cacheFile } = require('./bin/main.js');
    process.on('exit', () => require('node:fs').writeFileSync(cacheFile, script.createCachedData()));
    main('mcp', () => new Promise(() => {}));`;
  execFileSync(process.execPath, ['--eval', rehearsal], {
    cwd: cli,
    env: { HOME: dist },
    input: HANDSHAKE.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''),
  });
}
