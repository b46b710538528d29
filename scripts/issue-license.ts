import { createPrivateKey, createPublicKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { SignJWT } from 'jose';
import { z } from 'zod';

const USAGE =
  'Usage: npm run -s license -- --key vendor.pem --to "Acme Ltd" [--edition enterprise] [--seats 50] [--features sso] [--expires 2030-01-01]';

const options = z.object({
  key: z.string(),
  to: z.string(),
  edition: z
    .string()
    .regex(/^[\w-]{1,32}$/)
    .default('enterprise'),
  seats: z.coerce.number().int().min(1).optional(),
  features: z.string().default('sso'),
  expires: z.iso.date().optional(),
});

const { values } = parseArgs({
  options: Object.fromEntries(Object.keys(options.shape).map((name) => [name, { type: 'string' }] as const)),
});
const given = options.safeParse(values);
if (!given.success) {
  console.error(`${z.prettifyError(given.error)}\n${USAGE}`);
  process.exit(1);
}

const { key, to, edition, seats, features, expires } = given.data;
const privateKey = createPrivateKey(readFileSync(key));
const license = new SignJWT({ sub: to, edition, seats, features: features.split(',').filter(Boolean) });
if (expires) license.setExpirationTime(new Date(expires));

const { x = '' } = createPublicKey(privateKey).export({ format: 'jwk' });
console.log(`VAYL_VENDOR_PUBKEY=${Buffer.from(x, 'base64url').toString('hex')}`);
console.log(`VAYL_LICENSE=${await license.setProtectedHeader({ alg: 'EdDSA' }).setIssuedAt().sign(privateKey)}`);
