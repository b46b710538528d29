import { open, readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { fromHex, openCheckpoint, verifierOf, verifyOffline } from '@vayl/ledger';

/** Reads no setting and opens no store: it must work for someone who has only the file and the public key. */
export async function verify(file: string, options: { key: string; checkpoint?: string }): Promise<void> {
  if (!/^[0-9a-f]{64}$/i.test(options.key)) {
    throw new Error('--key takes the 64 hex digits that export_public_key gives');
  }
  const verifier = verifierOf(fromHex(options.key));
  const earlier = options.checkpoint ? openCheckpoint(await readFile(options.checkpoint, 'utf8'), verifier) : undefined;
  if (earlier === null) throw new Error(`${options.checkpoint} is not a checkpoint signed by this key`);

  const input = file === '-' ? process.stdin : (await open(file)).createReadStream();
  const { holds, text } = await verifyOffline(createInterface({ input, crlfDelay: Infinity }), verifier, earlier);
  input.destroy();
  console.log(text);
  if (!holds) process.exitCode = 1;
}
