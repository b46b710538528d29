import type { LicenseSettings } from '@vayl/runtime';
import { z } from 'zod';
import { type Environment, readVariables, text } from './variable.ts';

export const LICENSE_VARIABLES = {
  VAYL_LICENSE: text().describe('The signed licence'),
  VAYL_VENDOR_PUBKEY: z
    .string()
    .regex(/^[0-9a-f]{64}$/i, 'must be an Ed25519 public key, as 64 hex digits')
    .transform((hex) => Buffer.from(hex, 'hex'))
    .optional()
    .describe('The Ed25519 key that checks it, as 64 hex digits. Unset, no licence is needed'),
};

export function licenseSettings(env: Environment): LicenseSettings {
  const given = readVariables(env, LICENSE_VARIABLES);
  return { license: given.VAYL_LICENSE, vendorKey: given.VAYL_VENDOR_PUBKEY };
}
