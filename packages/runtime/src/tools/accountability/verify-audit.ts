import { describeVerdict } from '@vayl/ledger';
import { z } from 'zod';
import { checkpointField, earlierCheckpoint } from '../../audit/earlier-checkpoint.ts';
import { verifyLog } from '../../audit/verify-log.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

export const verifyAudit = defineTool({
  name: 'verify_audit',
  title: 'Verify the audit log',
  description:
    "Check that no entry of this tenant's audit log was edited, removed, reordered or forged. Keep the checkpoint " +
    'that it returns outside the database: given one, it also detects a rollback.',
  set: 'memory',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({ checkpoint: checkpointField() }),

  async run(call, args) {
    const { verdict, head } = await verifyLog(call, earlierCheckpoint(call.tenant, args.checkpoint));
    call.note({ intact: verdict.intact });
    return { ...verdict, checkpoint: verdict.intact ? head.note : null };
  },

  render: (verdict, args) =>
    lines(
      describeVerdict(verdict),
      verdict.intact && args.checkpoint && 'It extends the checkpoint that you gave.',
      verdict.checkpoint && ['Checkpoint to keep:', verdict.checkpoint.trimEnd()],
    ),
});
