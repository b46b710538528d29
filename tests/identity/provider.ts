import { onTestFinished } from 'vitest';
import { serveProvider } from '../support/identity-provider.ts';

/** An identity provider that stops with its test. */
export async function startProvider() {
  const provider = await serveProvider();
  onTestFinished(provider.close);
  return provider;
}
