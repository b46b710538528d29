import type { HttpBindings } from '@hono/node-server';
import type { Caller } from '@vayl/runtime';

/**
 * What middleware and routes share. They read and set headers on Node's own request and response,
 * because building web `Headers` and streams costs more than the rest of the gateway does.
 */
export interface Env {
  Bindings: HttpBindings;
  Variables: { requestId: string; body: string; caller: Caller };
}
