import { DrizzleQueryError } from 'drizzle-orm';
import pg from 'pg';

/** The store cannot be used as it is set up. The message says what an operator must do. */
export class SetupError extends Error {
  override name = 'SetupError';
}

/** The database did not answer. The message gives the reason, and holds no query or credential. */
export class DatabaseUnavailable extends Error {
  override name = 'DatabaseUnavailable';

  constructor(cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    super(`the database is unavailable: ${message || code}`);
  }
}

/** Something that tenants share has too long a queue. Nothing was done, so the call can be sent again. */
export class Overloaded extends Error {
  override name = 'Overloaded';

  constructor(what: string) {
    super(`Too many calls are waiting for ${what}. Send fewer at once, and retry shortly.`);
  }
}

/** The user's data was erased after this request arrived. */
export class ErasedMeanwhile extends Error {
  override name = 'ErasedMeanwhile';
}

/** Drizzle's own error quotes the query's parameters, so only its cause may travel on. */
export function withoutParameters(error: unknown): unknown {
  return error instanceof DrizzleQueryError ? error.cause : error;
}

export function sqlState(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}

/** The tenant was deleted after this request arrived. */
export class TenantDeleted extends Error {
  override name = 'TenantDeleted';
}
