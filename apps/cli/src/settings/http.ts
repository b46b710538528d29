import { count, type Environment, list, readVariables, text, url } from './variable.ts';

export function httpSettings(env: Environment) {
  const given = readVariables(env, {
    VAYL_HOST: text(),
    VAYL_PORT: count(8080, 65_535),
    VAYL_MAX_BODY: count(1_048_576).refine((bytes) => bytes > 0, 'must be at least 1'),
    VAYL_RATE_PER_MIN: count(120),
    VAYL_TRUSTED_PROXY_HOPS: count(0),
    VAYL_ALLOWED_HOSTS: list(),
    VAYL_ALLOWED_ORIGINS: list(),
    VAYL_METRICS_TOKEN: text(),
    VAYL_SHUTDOWN_DELAY: count(0, 600),
    VAYL_PUBLIC_URL: url().refine((value) => !/[?#]/.test(value ?? ''), 'must have no query or fragment'),
  });
  return {
    host: given.VAYL_HOST ?? '127.0.0.1',
    port: given.VAYL_PORT,
    maxBody: given.VAYL_MAX_BODY,
    ratePerMin: given.VAYL_RATE_PER_MIN,
    trustedProxyHops: given.VAYL_TRUSTED_PROXY_HOPS,
    allowedHosts: given.VAYL_ALLOWED_HOSTS,
    allowedOrigins: given.VAYL_ALLOWED_ORIGINS,
    shutdownDelayMs: given.VAYL_SHUTDOWN_DELAY * 1000,
    publicUrl: given.VAYL_PUBLIC_URL,
    metricsToken: given.VAYL_METRICS_TOKEN,
  };
}
