import { count, type Environment, list, readVariables, text, url } from './variable.ts';

export const HTTP_VARIABLES = {
  VAYL_HOST: text().default('127.0.0.1').describe('The address to listen on'),
  VAYL_PORT: count(8080, 65_535).describe('The port to listen on; 0 takes a free one'),
  VAYL_MAX_BODY: count(1_048_576)
    .refine((bytes) => bytes > 0, 'must be at least 1')
    .describe("Bytes in a request's body"),
  VAYL_RATE_PER_MIN: count(120).describe('Requests a minute from one address, before any credential; 0 is off'),
  VAYL_TRUSTED_PROXY_HOPS: count(0).describe('Proxies in front of the server that add to `X-Forwarded-For`'),
  VAYL_ALLOWED_HOSTS: list().describe('List of accepted `Host` values. Unset, the loopback names on any port'),
  VAYL_ALLOWED_ORIGINS: list().describe('List of origins that a browser may call from. Unset, the loopback ones'),
  VAYL_METRICS_TOKEN: text().describe('The bearer token for `/metrics`. Unset, that route is open'),
  VAYL_SHUTDOWN_DELAY: count(0, 600).describe('Seconds to go on serving after SIGTERM, while `/readyz` fails'),
  VAYL_PUBLIC_URL: url()
    .refine((value) => !/[?#]/.test(value ?? ''), 'must have no query or fragment')
    .describe('The URL of the server, or of its `/mcp`. Sign-in behind a TLS proxy needs it'),
};

export function httpSettings(env: Environment) {
  const given = readVariables(env, HTTP_VARIABLES);
  return {
    host: given.VAYL_HOST,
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
