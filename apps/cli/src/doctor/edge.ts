import { hostRule } from '@vayl/gateway';
import type { Settings } from '../settings/index.ts';
import { type Finding, fail, ok, warn } from './finding.ts';

const HOST = /^([\w.-]+|\[[\da-f:.]+\])(:(\d+|\*))?$/i;
const isLoopback = (host: string): boolean => /^(localhost|127\.[\d.]+|\[?::1\]?)(:(\d+|\*))?$/.test(host);

export function checkHosts({ host, allowedHosts, allowedOrigins, publicUrl }: Settings['http']): Finding[] {
  const part = 'allowed hosts';
  const findings = [
    ...allowedHosts
      .filter((entry) => !HOST.test(entry))
      .map((entry) => fail(part, `'${entry}' in VAYL_ALLOWED_HOSTS matches nothing. Write name, name:port or name:*.`)),
    ...allowedOrigins
      .filter((entry) => !HOST.test(entry.split('://')[1] ?? ''))
      .map((entry) =>
        fail(part, `'${entry}' in VAYL_ALLOWED_ORIGINS matches nothing. Write https://name, with no path.`),
      ),
  ];
  const publicHost = publicUrl && new URL(publicUrl).host;
  if (publicHost && !hostRule(allowedHosts)({ host: publicHost })) {
    findings.push(fail(part, `Requests to VAYL_PUBLIC_URL would get 421. Add ${publicHost} to VAYL_ALLOWED_HOSTS.`));
  } else if (!isLoopback(host) && allowedHosts.length === 0) {
    findings.push(
      warn(part, `It listens on ${host}, but answers only to localhost. Set VAYL_ALLOWED_HOSTS to its public name.`),
    );
  }
  return findings.length > 0 ? findings : [ok(part, allowedHosts.join(', ') || 'localhost only')];
}

export function checkMetrics({ host, allowedHosts, publicUrl, metricsToken }: Settings['http']): Finding {
  if (metricsToken) return ok('metrics', 'behind VAYL_METRICS_TOKEN');
  // A proxy on the same machine makes a loopback port public.
  const names = [host, ...allowedHosts, ...(publicUrl ? [new URL(publicUrl).host] : [])];
  return names.every(isLoopback)
    ? ok('metrics', 'open to this machine only')
    : warn(
        'metrics',
        'Whoever reaches the server can read /metrics. Set VAYL_METRICS_TOKEN, or block it at the proxy.',
      );
}

/** No request is sent, so this judges only whether the settings agree with each other. */
export function checkProxyHops({
  trustedProxyHops: hops,
  ratePerMin,
  publicUrl,
  allowedHosts,
}: Settings['http']): Finding {
  const part = 'proxy hops';
  if (ratePerMin === 0) return ok(part, 'unused: there is no limit per address');
  if (hops === 0 && publicUrl?.startsWith('https:')) {
    return warn(
      part,
      'VAYL_PUBLIC_URL is https, so there is a proxy, and all its clients share one rate limit. Set VAYL_TRUSTED_PROXY_HOPS to the number of proxies.',
    );
  }
  if (hops > 0 && !publicUrl && allowedHosts.length === 0) {
    return warn(
      part,
      'No public name is set. If there is no proxy, clients can forge X-Forwarded-For to dodge the rate limit: unset VAYL_TRUSTED_PROXY_HOPS.',
    );
  }
  return ok(
    part,
    hops === 0 ? '0: clients connect directly' : `${hops}: every request must pass through that many proxies`,
  );
}
