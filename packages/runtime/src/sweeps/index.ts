import { embeddingSweep } from './embedding.ts';
import { expirySweep } from './expiry.ts';
import type { Sweep } from './scheduler.ts';

export const SWEEPS: Sweep[] = [embeddingSweep, expirySweep];
