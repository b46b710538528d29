import { isUtf8 } from 'node:buffer';
import { pinUser } from '@vayl/runtime';
import type { MiddlewareHandler } from 'hono';
import type { Env } from '../env.ts';

/** A header that names no single user is refused: ignoring it would hand the choice of user back to the model. */
export const pinnedUser: MiddlewareHandler<Env> = async (c, next) => {
  const { incoming } = c.env;
  if (incoming.headers['x-vayl-user'] === undefined) return next();

  const [value = '', ...others] = incoming.headersDistinct['x-vayl-user'] ?? [];
  const bytes = Buffer.from(value, 'latin1'); // Node gives a header's bytes one to a character.
  const userId = bytes.toString();
  if (userId.trim() === '' || others.length > 0 || !isUtf8(bytes)) {
    return c.json({ error: 'invalid X-Vayl-User header: send it once, with one user_id in UTF-8' }, 400);
  }
  c.set('caller', pinUser(c.get('caller'), userId));
  return next();
};
