import { type Count, countPrincipals, type Database, usageTotals } from '@vayl/db';
import type { Logger } from 'pino';
import { callerOfKey, type LocalAccess, localCaller } from './access/authenticate.ts';
import type { Caller } from './access/caller.ts';
import { createPipeline, type Pipeline } from './pipeline/pipeline.ts';
import { createUsageCounter } from './pipeline/usage-counter.ts';
import type { Services } from './services.ts';
import { SWEEPS } from './sweeps/index.ts';
import { createSweeps } from './sweeps/scheduler.ts';

export interface Metrics {
  counts: Count[];
  activePrincipals: number;
  edition: string;
}

/** The product without a transport. */
export interface Runtime {
  db: Database;
  log: Logger;
  /** Null when the credential is unknown, revoked or expired. */
  authenticate(bearer: string): Promise<Caller | null>;
  localCaller(access?: LocalAccess): Promise<Caller>;
  call: Pipeline;
  /** For every process that shares the database. */
  metrics(): Promise<Metrics>;
  /** Begins background work: fetching the embedding model, and the sweeps. Nothing waits for either. */
  start(): void;
  /** Finishes background work and closes the embedder. The database is its opener's to close. */
  close(): Promise<void>;
}

export function createRuntime(services: Services): Runtime {
  const { db, log, embedder } = services;
  const usage = createUsageCounter(db, log);
  const sweeps = createSweeps(services, SWEEPS);
  return {
    db,
    log,
    authenticate: (bearer) => callerOfKey(db, bearer),
    localCaller: (access) => localCaller(db, access),
    call: createPipeline({ services, sweeps, usage }),
    async metrics() {
      await usage.flush();
      const [counts, principals] = await Promise.all([usageTotals(db), countPrincipals(db)]);
      return { counts, activePrincipals: principals.active, edition: services.license(Date.now()).edition };
    },
    start() {
      void embedder?.prepare();
      sweeps.start();
    },
    async close() {
      await embedder?.close();
      await sweeps.stop();
      await usage.flush();
    },
  };
}
