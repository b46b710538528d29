import { type WireRequest, withHeaders } from './wire.ts';

/** A request that is good but for one thing, and what every route behind the credential check answers to it. */
export interface Refusal {
  name: string;
  spoil(good: WireRequest, revokedKey: string): WireRequest;
  status: number;
  error: string | RegExp;
  headers?: Record<string, string | RegExp>;
}

const OVER_THE_LIMIT = 1024 * 1024 + 1;
const padded = (good: WireRequest) => ({ ...good, body: String(good.body ?? '').padEnd(OVER_THE_LIMIT) });
const header = (name: string, value?: string | string[]) => (good: WireRequest) => withHeaders(good, { [name]: value });

const unauthorized = {
  status: 401,
  error: 'unauthorized: send Authorization: Bearer vayl_sk_...',
  headers: { 'www-authenticate': 'Bearer' },
};
const tooLarge = { status: 413, error: 'request body too large' };
const badHost = { status: 421, error: /VAYL_ALLOWED_HOSTS/ };
const badOrigin = { status: 403, error: /VAYL_ALLOWED_ORIGINS/ };
const badUser = { status: 400, error: /X-Vayl-User/ };

export const REFUSALS: Refusal[] = [
  { name: 'no credential', spoil: header('authorization'), ...unauthorized },
  { name: 'an empty credential', spoil: header('authorization', 'Bearer '), ...unauthorized },
  { name: 'an unknown key', spoil: header('authorization', `Bearer vayl_sk_${'A'.repeat(43)}`), ...unauthorized },
  { name: 'a token while OIDC is off', spoil: header('authorization', 'Bearer e30.e30.c2ln'), ...unauthorized },
  {
    name: 'a good key under another scheme',
    spoil: (good) =>
      withHeaders(good, { authorization: String(good.headers?.authorization).replace('Bearer', 'Basic') }),
    ...unauthorized,
  },
  {
    name: 'a revoked key',
    spoil: (good, revokedKey) => withHeaders(good, { authorization: `Bearer ${revokedKey}` }),
    ...unauthorized,
  },
  {
    name: 'an oversized body, before it asks for a credential',
    // Only announced: a client that is still sending may meet the closed connection before it reads the refusal.
    spoil: (good) => withHeaders(good, { 'content-length': `${OVER_THE_LIMIT}`, authorization: undefined }),
    ...tooLarge,
  },
  {
    name: 'an oversized chunked body',
    spoil: (good) => withHeaders(padded(good), { 'transfer-encoding': 'chunked' }),
    ...tooLarge,
  },
  { name: 'a foreign Host', spoil: header('host', 'other.example'), ...badHost },
  { name: 'a Host that only begins like an allowed one', spoil: header('host', 'localhost.example:80'), ...badHost },
  { name: 'a Host that is no host', spoil: header('host', 'localhost:80:80'), status: 400, error: /Host/ },
  { name: 'a foreign Origin', spoil: header('origin', 'https://other.example'), ...badOrigin },
  { name: 'an opaque Origin', spoil: header('origin', 'null'), ...badOrigin },
  { name: 'a blank X-Vayl-User', spoil: header('x-vayl-user', ''), ...badUser },
  { name: 'two X-Vayl-User headers', spoil: header('x-vayl-user', ['ada', 'bob']), ...badUser },
  {
    name: 'the wrong method',
    spoil: (good) => ({ ...good, method: 'DELETE', body: undefined }),
    status: 405,
    error: /method not allowed/,
    headers: { allow: /^(POST|GET, HEAD)$/ },
  },
];
