import { proofOf, readHead } from '@vayl/db';
import { consistencyRanges, fromHex, provesConsistency } from '@vayl/ledger';
import { z } from 'zod';
import { checkpointField, earlierCheckpoint } from '../../audit/earlier-checkpoint.ts';
import { invalid } from '../../refusal.ts';
import { sealNow } from '../../sweeps/sealing.ts';
import { defineTool } from '../../tool.ts';

export const auditCheckpoint = defineTool({
  name: 'audit_checkpoint',
  title: 'Checkpoint of the audit log',
  description:
    'The latest signed checkpoint, to keep outside the database. Given an earlier one, it adds a proof that the log ' +
    'has only grown since. It reads no entries, so it suits a frequent monitor; verify_audit checks them all.',
  set: 'admin',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({ checkpoint: checkpointField() }),

  async run(call, args) {
    const earlier = earlierCheckpoint(call.tenant, args.checkpoint);
    const sealable = await sealNow(call.services, call.tenant);
    return call.read(async (tx) => {
      const { note, checkpoint } = await readHead(tx);
      if (!checkpoint || !sealable) throw invalid('⚠ The audit log has been tampered with. verify_audit says where.');
      if (!earlier) return { checkpoint: note, consistency: null };
      const proof = await proofOf(tx, consistencyRanges(earlier.size, checkpoint.size));
      if (provesConsistency(earlier, checkpoint, proof.map(fromHex))) return { checkpoint: note, consistency: proof };
      throw invalid('⚠ The audit log does not extend that checkpoint: it was rolled back or rewritten.');
    });
  },

  render: ({ checkpoint }) => checkpoint.trimEnd(),
});
