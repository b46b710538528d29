import { signerFor, type Tenant } from '@vayl/db';
import { type Checkpoint, openCheckpoint } from '@vayl/ledger';
import { z } from 'zod';
import { invalid } from '../refusal.ts';

export const checkpointField = () =>
  z.string().max(4096).optional().describe('A checkpoint that you kept from earlier, which the log must extend.');

export function earlierCheckpoint(tenant: Tenant, note: string | undefined): Checkpoint | undefined {
  if (note === undefined) return undefined;
  const checkpoint = openCheckpoint(note, signerFor(tenant));
  if (checkpoint) return checkpoint;
  throw invalid("That is not a checkpoint signed by this tenant's key. Pass one whole, as verify_audit gave it.");
}
