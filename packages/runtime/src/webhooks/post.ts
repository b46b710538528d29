import { lookup } from 'node:dns';
import http from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import type { Attempt } from '@vayl/db';
import { Webhook as Signer } from 'standardwebhooks';
import { mayConnect, type Network, namesRefusedAddress } from './address-guard.ts';
import type { Webhook } from './endpoints.ts';

export const TIMEOUT = 15_000;
const REFUSED = 'ADDRESS_NOT_ALLOWED';

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
function guardedLookup(protocol: string, allowed: Network[]): LookupFunction {
  return (host, options, done) =>
    lookup(host, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const addresses = found.filter(({ address }) => mayConnect(address, protocol, allowed));
      const [first] = addresses;
      if (!first) return done(Object.assign(new Error(REFUSED), { code: REFUSED }), []);
      return options.all ? done(null, addresses) : done(null, first.address, first.family);
    });
}

/** One signed attempt, as Standard Webhooks specifies. It follows no redirect, reads no body and never rejects. */
export function post(webhook: Webhook, id: string, payload: string, allowed: Network[]): Promise<Attempt> {
  const url = new URL(webhook.url);
  const now = new Date();
  const attempt: Attempt = { at: now.toISOString(), status: null, error: null };
  // A host that is already an address is never looked up.
  if (namesRefusedAddress(url, allowed)) return Promise.resolve({ ...attempt, error: REFUSED });

  const signal = AbortSignal.timeout(TIMEOUT);
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Vayl-Webhooks',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Signer(webhook.secret).sign(id, now, payload),
  };
  const options = { method: 'POST', headers, signal, agent: false, lookup: guardedLookup(url.protocol, allowed) };
  return new Promise((resolve) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, options, (response) => {
        resolve({ ...attempt, status: response.statusCode ?? null });
        response.destroy();
      })
      .on('error', ({ code = 'FAILED' }: NodeJS.ErrnoException) =>
        resolve({ ...attempt, error: signal.aborted ? 'TIMEOUT' : code }),
      )
      .on('close', () => resolve({ ...attempt, error: 'ECONNRESET' }))
      .end(payload);
  });
}
