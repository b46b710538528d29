import { signerFor } from '@vayl/db';
import { z } from 'zod';
import { defineTool } from '../../tool.ts';

export const exportPublicKey = defineTool({
  name: 'export_public_key',
  title: 'Export the public key',
  description: "The key that checks this tenant's receipts and audit checkpoints offline, with `vayl verify`.",
  set: 'memory',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({}),
  run: async ({ tenant }) => ({ algorithm: 'Ed25519', public_key: signerFor(tenant).publicKey.toString('hex') }),
  render: ({ public_key }) => `Ed25519 public key (hex):\n${public_key}`,
});
