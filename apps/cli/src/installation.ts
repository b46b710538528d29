import { fileURLToPath } from 'node:url';
import manifest from '../../../package.json' with { type: 'json' };

export const version: string = manifest.version;

// This code runs from apps/cli/dist, in a checkout and in an installed package alike.

/** A file or folder that ships with the package, by its path from the package's root. */
export function shipped(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export function worker(name: string): URL {
  return new URL(`./${name}.worker.js`, import.meta.url);
}
