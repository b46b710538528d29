import type { LicenseSettings } from '@vayl/runtime';
import { z } from 'zod';
import { type Environment, readVariables, text } from './variable.ts';

export function licenseSettings(env: Environment): LicenseSettings {
  const given = readVariables(env, {
    VAYL_LICENSE: text(),
    VAYL_VENDOR_PUBKEY: z
      .string()
      .regex(/^[0-9a-f]{64}$/i, 'must be an Ed25519 public key, as 64 hex digits')
      .transform((hex) => Buffer.from(hex, 'hex'))
      .optional(),
  });
  return { license: given.VAYL_LICENSE, vendorKey: given.VAYL_VENDOR_PUBKEY };
}
