import type { Instant } from '@vayl/memory';
import type { Call } from '../../pipeline/call.ts';
import { invalid } from '../../refusal.ts';

export function refusePastExpiry({ now }: Call, expiresAt: Instant | undefined): void {
  if (expiresAt !== undefined && expiresAt <= now)
    throw invalid('expires_at is in the past, so the key would never work.');
}

export const keyShownOnce = (key: string): string => `API key (shown once — save it now): ${key}`;
