import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import manifest from './package.json' with { type: 'json' };

// Inside the repository the package is used from source. This makes the tarball that other projects install.

const destination = resolve(process.argv[2] ?? '.');
const scratch = mkdtempSync(join(tmpdir(), 'vayl-client-'));
const built = join(scratch, 'client/src');
try {
  execFileSync('tsc', ['-p', join(import.meta.dirname, 'tsconfig.build.json'), '--outDir', scratch], {
    stdio: 'inherit',
  });
  const { private: _private, devDependencies: _development, exports, ...published } = manifest;
  const compiled = Object.entries(exports).map(([name, path]) => [name, path.replace('/src', '').replace(/ts$/, 'js')]);
  writeFileSync(join(built, 'package.json'), JSON.stringify({ ...published, exports: Object.fromEntries(compiled) }));
  execFileSync('npm', ['pack', built, '--pack-destination', destination], { cwd: scratch, stdio: 'inherit' });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
