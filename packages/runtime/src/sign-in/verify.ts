import { errors, type JWTPayload, type JWTVerifyGetKey, type JWTVerifyOptions, jwtVerify } from 'jose';
import { ProviderUnavailable, TokenRefused } from './errors.ts';
import { providerKeys } from './provider-keys.ts';
import type { SignInSettings } from './settings.ts';

/** Asymmetric only: with a shared secret, whoever can verify a token can also make one. */
const ALGORITHMS = 'RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519'.split(' ');
const CLOCK_SKEW_SECONDS = 5;

/** Resolves to the claims of a token that the provider signed for this server, and that has not expired. */
export function tokenVerifier(settings: SignInSettings): (token: string) => Promise<JWTPayload> {
  const keys = providerKeys(settings);
  const required = {
    algorithms: ALGORITHMS,
    issuer: settings.issuer,
    audience: settings.audiences,
    requiredClaims: ['exp', 'sub'],
    clockTolerance: CLOCK_SKEW_SECONDS,
  };
  return async (token) => {
    try {
      return await verifyWithAny(token, keys, required);
    } catch (error) {
      throw error instanceof ProviderUnavailable ? error : new TokenRefused(reason(error));
    }
  };
}

/** A token that names no key fits several while a provider changes keys. jose leaves trying each to its caller. */
async function verifyWithAny(token: string, keys: JWTVerifyGetKey, required: JWTVerifyOptions): Promise<JWTPayload> {
  try {
    return (await jwtVerify(token, keys, required)).payload;
  } catch (error) {
    if (!(error instanceof errors.JWKSMultipleMatchingKeys)) throw error;
    for await (const key of error) {
      try {
        return (await jwtVerify(token, key, required)).payload;
      } catch (refusal) {
        if (!(refusal instanceof errors.JWSSignatureVerificationFailed)) throw refusal;
      }
    }
    throw error;
  }
}

function reason(error: unknown): string {
  if (error instanceof errors.JWTExpired) return 'the token has expired';
  if (error instanceof errors.JWTClaimValidationFailed) return `the token's ${error.claim} claim is missing or wrong`;
  return 'the token is not a JWT signed by the identity provider';
}
