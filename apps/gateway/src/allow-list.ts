import type { IncomingHttpHeaders } from 'node:http';

const LOOPBACK_HOSTS = ['127.0.0.1:*', 'localhost:*', '[::1]:*'];
const LOOPBACK_ORIGINS = LOOPBACK_HOSTS.flatMap((host) => [`http://${host}`, `https://${host}`]);

export type HeaderRule = (headers: IncomingHttpHeaders) => boolean;

export function hostRule(allowed: readonly string[] = []): HeaderRule {
  const listed = allowList(allowed.length > 0 ? allowed : LOOPBACK_HOSTS);
  return ({ host }) => host !== undefined && listed(host);
}

/** Passes a request with no Origin, as only browsers send one, and one from a page that this server itself served. */
export function originRule(allowed: readonly string[] = []): HeaderRule {
  const listed = allowList(allowed.length > 0 ? allowed : LOOPBACK_ORIGINS);
  return ({ origin, host }) =>
    origin === undefined || listed(origin) || origin === `http://${host}` || origin === `https://${host}`;
}

/** An entry matches itself in any case. One that ends in `:*` matches with any port or none. */
function allowList(entries: readonly string[]): (value: string) => boolean {
  const listed = new Set(entries.map((entry) => entry.toLowerCase()));
  return (value) => {
    const name = value.toLowerCase();
    return listed.has(name) || listed.has(`${name.replace(/:\d+$/, '')}:*`);
  };
}
