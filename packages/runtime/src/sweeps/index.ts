import { webhookSweep } from '../webhooks/sweep.ts';
import { workspaceRetentionSweep } from '../workspace/retention.ts';
import { embeddingSweep } from './embedding.ts';
import { expirySweep } from './expiry.ts';
import { retentionSweep } from './retention.ts';
import type { Sweep } from './scheduler.ts';
import { sealingSweep } from './sealing.ts';

export const SWEEPS: Sweep[] = [
  embeddingSweep,
  expirySweep,
  sealingSweep,
  retentionSweep,
  webhookSweep,
  workspaceRetentionSweep,
];
