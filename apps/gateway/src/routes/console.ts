import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import type { Env } from '../env.ts';
import { only } from './only.ts';

const PATH = '/console';

/** The page holds a key and shows text that anyone may have stored, so nothing runs but its own files. */
const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

const HEADERS = {
  'content-security-policy': POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** The built console. Its files hold no data, so they need no credential; the page gets all else from REST. */
export function consoleRoute(folder: string): Hono<Env> {
  return new Hono<Env>()
    .get(
      `${PATH}/*`,
      (c, next) => {
        for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
        // An asset's name holds a hash of its content.
        c.header(
          'cache-control',
          c.req.path.startsWith(`${PATH}/assets/`) ? 'max-age=31536000, immutable' : 'no-cache',
        );
        return next();
      },
      serveStatic({ root: folder, rewriteRequestPath: (path) => path.slice(PATH.length) }),
      (c) => c.json({ error: `not found: the console is at ${PATH}` }, 404, { 'cache-control': 'no-store' }),
    )
    .all(only('GET'));
}
