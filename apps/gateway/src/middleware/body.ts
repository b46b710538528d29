import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import type { Context, MiddlewareHandler } from 'hono';
import type { Env } from '../env.ts';

const tooLarge = (c: Context<Env>) => c.json({ error: 'request body too large' }, 413);

export function refuseDeclaredExcess(maxBody: number): MiddlewareHandler<Env> {
  return async (c, next) => (Number(c.env.incoming.headers['content-length']) > maxBody ? tooLarge(c) : next());
}

/**
 * Reads the body, counting a chunked one. It runs before the credential is checked,
 * so that a request held open with a slow body cannot outlive the revocation of its key.
 */
export function readBody(maxBody: number): MiddlewareHandler<Env> {
  return async (c, next) => {
    const body = await readUpTo(c.env.incoming, maxBody);
    if (body === 'too large') return tooLarge(c);
    if (body === 'cut off') return c.json({ error: 'request body ended early' }, 400);
    // Decoding would turn every such byte into the same character, and two users' names into one.
    if (!isUtf8(body)) return c.json({ error: 'the request body is not UTF-8' }, 400);
    c.set('body', body.toString());
    return next();
  };
}

function readUpTo(incoming: IncomingMessage, limit: number): Promise<Buffer | 'too large' | 'cut off'> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) resolve('too large');
      else chunks.push(chunk);
    });
    incoming.on('end', () => resolve(Buffer.concat(chunks)));
    incoming.on('close', () => resolve('cut off'));
  });
}
