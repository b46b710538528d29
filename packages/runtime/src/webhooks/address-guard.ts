import ipaddr from 'ipaddr.js';

export type Network = ReturnType<typeof ipaddr.parseCIDR>;

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Null unless the text is a network such as 10.0.0.0/8. */
export function parseNetwork(cidr: string): Network | null {
  return ipaddr.isValidCIDR(cidr) ? ipaddr.parseCIDR(cidr) : null;
}

/**
 * Tenants choose the URL, so a webhook may reach only a public address, and only over TLS.
 * The networks that the operator allows are exempt from both rules.
 */
export function mayConnect(address: string, protocol: string, allowed: Network[]): boolean {
  const ip = ipaddr.process(address);
  const isIn = (network: Network): boolean => ip.kind() === network[0].kind() && ip.match(network);
  const isPublic = ip.range() === 'unicast' && (ip.kind() === 'ipv4' || isIn(GLOBAL_IPV6));
  return allowed.some(isIn) || (isPublic && protocol === 'https:');
}

/** Whether a URL's host is written as an address that may not be reached. Names are judged once they resolve. */
export function namesRefusedAddress({ hostname, protocol }: URL, allowed: Network[]): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(host) && !mayConnect(host, protocol, allowed);
}
