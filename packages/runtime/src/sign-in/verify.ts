import { errors, type JWTPayload, jwtVerify } from 'jose';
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
      return (await jwtVerify(token, keys, required)).payload;
    } catch (error) {
      throw error instanceof ProviderUnavailable ? error : new TokenRefused(reason(error));
    }
  };
}

function reason(error: unknown): string {
  if (error instanceof errors.JWTExpired) return 'the token has expired';
  if (error instanceof errors.JWTClaimValidationFailed) return `the token's ${error.claim} claim is missing or wrong`;
  return 'the token is not a JWT signed by the identity provider';
}
