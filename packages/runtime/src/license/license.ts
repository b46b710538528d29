import { createPublicKey } from 'node:crypto';
import { type Instant, iso } from '@vayl/memory';
import { compactVerify } from 'jose';
import { z } from 'zod';

export interface LicenseSettings {
  /** The vendor's Ed25519 public key. Without one, nothing is licensed and nothing is held back. */
  vendorKey: Buffer | undefined;
  license: string | undefined;
}

/** What this deployment may do. */
export interface Terms {
  edition: string;
  licensee: string | null;
  /** The most principals that may hold a working key, or null for no cap. */
  seats: number | null;
  features: string[];
  expiresAt: Instant | null;
  /** Why no licence is in force, where one is needed. */
  problem: string | null;
}

/** The terms at an instant, since a licence can run out while a server is up. */
export type License = (now: Instant) => Terms;

const COMMUNITY: Terms = {
  edition: 'community',
  licensee: null,
  seats: null,
  features: ['sso'],
  expiresAt: null,
  problem: null,
};

/** A few seats remain, so that a deployment can be set up before its licence arrives. */
const unlicensed = (problem: string): Terms => ({
  ...COMMUNITY,
  edition: 'unlicensed',
  seats: 3,
  features: [],
  problem,
});

const claims = z.object({
  sub: z.string(),
  edition: z.string().regex(/^[\w-]{1,32}$/),
  seats: z.int().min(1).optional(),
  features: z.array(z.string()).default([]),
  exp: z.int().min(0).max(253_402_300_799).optional(),
});

/** Verifies offline. A bad licence is not an error: it must not stop a server whose keys are in use. */
export async function openLicense(settings: LicenseSettings): Promise<License> {
  const terms = await signedTerms(settings);
  const { expiresAt } = terms;
  if (expiresAt === null) return () => terms;
  const expired = unlicensed(`the licence expired at ${iso(expiresAt)}`);
  return (now) => (now < expiresAt ? terms : expired);
}

async function signedTerms({ vendorKey, license }: LicenseSettings): Promise<Terms> {
  if (!vendorKey) return COMMUNITY;
  if (!license) return unlicensed('VAYL_LICENSE is not set');
  const key = createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', x: vendorKey.toString('base64url') },
  });
  try {
    const { payload } = await compactVerify(license, key, { algorithms: ['EdDSA'] });
    const { sub, edition, seats = null, features, exp } = claims.parse(JSON.parse(Buffer.from(payload).toString()));
    return { edition, licensee: sub, seats, features, expiresAt: exp === undefined ? null : exp * 1000, problem: null };
  } catch {
    return unlicensed('VAYL_LICENSE is not a licence signed with the key in VAYL_VENDOR_PUBKEY');
  }
}
