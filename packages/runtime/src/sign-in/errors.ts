/** The token does not sign anyone in. The message is for its holder, and quotes nothing from it. */
export class TokenRefused extends Error {
  override name = 'TokenRefused';
}

/** The token could not be checked, so it may well be good. */
export class ProviderUnavailable extends Error {
  override name = 'ProviderUnavailable';

  constructor(step: string, { message, cause }: Error) {
    super(
      `the identity provider is unavailable: ${step}: ${message}${cause instanceof Error ? ` (${cause.message})` : ''}`,
    );
  }
}
