import { randomUUID, subtle } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

export interface PinnedFile {
  path: string;
  sha256: string;
}

export interface HubModel {
  /** Names the vector space, so it must change whenever the files do. */
  name: string;
  repository: string;
  revision: string;
  tokenizer: PinnedFile;
  weights: PinnedFile;
}

export const MINILM: HubModel = {
  name: 'all-MiniLM-L6-v2-q8',
  repository: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  tokenizer: { path: 'tokenizer.json', sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0' },
  weights: {
    path: 'onnx/model_quantized.onnx',
    sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  },
};

export interface ModelFiles {
  tokenizer: Uint8Array;
  weights: Uint8Array;
}

const DOWNLOAD_TIMEOUT_MS = 15 * 60_000;

/** The model's files, or null unless all of them are in the folder and intact. */
export async function readModel(model: HubModel, folder: string): Promise<ModelFiles | null> {
  const tokenizer = await readIntact(join(folder, model.repository), model.tokenizer);
  const weights = tokenizer && (await readIntact(join(folder, model.repository), model.weights));
  return tokenizer && weights && { tokenizer, weights };
}

/** Fetches whichever files are missing or damaged. */
export async function downloadModel(model: HubModel, folder: string, hub: string, signal: AbortSignal): Promise<void> {
  const root = join(folder, model.repository);
  for (const file of [model.tokenizer, model.weights]) {
    if (await readIntact(root, file)) continue;
    const url = `${hub.replace(/\/$/, '')}/${model.repository}/resolve/${model.revision}/${file.path}`;
    const response = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS)]) });
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (!response.ok) throw new Error(`the hub answered ${response.status} for ${file.path}`);
    if (!(await matches(bytes, file))) throw new Error(`${file.path} does not match its pinned SHA-256`);
    // Another process may have finished first and swept away this one's part.
    await writeWhole(join(root, file.path), bytes).catch(async (error) => {
      if (!(await readIntact(root, file))) throw error;
    });
  }
}

async function readIntact(root: string, file: PinnedFile): Promise<Uint8Array | null> {
  const bytes = await readFile(join(root, file.path)).catch(() => null);
  return bytes && (await matches(bytes, file)) ? bytes : null;
}

async function matches(bytes: Uint8Array<ArrayBuffer>, file: PinnedFile): Promise<boolean> {
  return new Uint8Array(await subtle.digest('SHA-256', bytes)).toHex() === file.sha256;
}

/** Readers see all of the file or none of it. Parts left by killed processes go once it is in place. */
async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  const folder = dirname(path);
  const prefix = `${basename(path)}.part-`;
  const part = join(folder, prefix + randomUUID());
  await mkdir(folder, { recursive: true });
  try {
    await writeFile(part, bytes);
    await rename(part, path);
  } finally {
    await rm(part, { force: true });
  }
  const leftovers = (await readdir(folder)).filter((name) => name.startsWith(prefix));
  await Promise.all(leftovers.map((name) => rm(join(folder, name), { force: true })));
}
