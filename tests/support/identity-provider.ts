import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT } from 'jose';
import { serveOnLoopback } from './loopback.ts';

const APP_ID = '6f1c2a52-0d0b-4a77-9d5e-3b8f6f0c9e11';

async function newKey() {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  return { privateKey, jwk: { ...(await exportJWK(publicKey)), kid: randomUUID() } };
}

/** An identity provider with no client registration, whose tokens have an application id as their audience. */
export async function serveProvider() {
  let key = await newKey();
  const older: (typeof key)[] = [];
  const state = { down: false, keyFetches: 0 };
  const { url, close } = await serveOnLoopback((request, response) => {
    if (state.down) return void response.writeHead(502).end();
    if (request.url === '/keys') state.keyFetches++;
    const body =
      request.url === '/keys'
        ? { keys: [...older, key].map(({ jwk }) => jwk) }
        : { issuer: url, jwks_uri: `${url}/keys` };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  const claims = (changes: JWTPayload = {}): JWTPayload => ({
    iss: url,
    aud: APP_ID,
    sub: 'subject-1',
    exp: Math.floor(Date.now() / 1000) + 300,
    groups: ['staff'],
    ...changes,
  });
  return {
    url,
    close,
    state,
    claims,
    settings: {
      VAYL_OIDC_ISSUER: url,
      VAYL_OIDC_AUDIENCE: APP_ID,
      VAYL_OIDC_ROLE_MAP: '{"owners": "admin", "staff": "member", "guests": "viewer"}',
    },
    token: (changes?: JWTPayload) =>
      new SignJWT(claims(changes)).setProtectedHeader({ alg: 'ES256', kid: key.jwk.kid }).sign(key.privateKey),
    /** Signs without naming the key. */
    bareToken: (changes?: JWTPayload) =>
      new SignJWT(claims(changes)).setProtectedHeader({ alg: 'ES256' }).sign(key.privateKey),
    /** Signs with a new key, and still publishes the old one. */
    async addKey() {
      older.push(key);
      key = await newKey();
    },
    async rotateKey() {
      key = await newKey();
    },
  };
}
