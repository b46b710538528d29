import { API_KEY_PREFIX, type Count, countPrincipals, type Database, inLane, usageTotals } from '@vayl/db';
import type { Logger } from 'pino';
import { callerOfKey, type LocalAccess, localCaller } from './access/authenticate.ts';
import type { Caller } from './access/caller.ts';
import { inCredentialLane } from './limits/credential-lanes.ts';
import { createLimiter } from './limits/limiter.ts';
import { shareModels } from './limits/model-slots.ts';
import type { Windows } from './limits/windows.ts';
import { createMonitor, type Monitor } from './monitor.ts';
import { createAuditWriter } from './pipeline/audit-writer.ts';
import { createPipeline, type Pipeline } from './pipeline/pipeline.ts';
import { createRefusalTally } from './pipeline/refusal-tally.ts';
import { createUsageCounter } from './pipeline/usage-counter.ts';
import type { Services } from './services.ts';
import { createSignIn, type SignIn } from './sign-in/sign-in.ts';
import { SWEEPS } from './sweeps/index.ts';
import { createSweeps } from './sweeps/scheduler.ts';

export interface Metrics {
  counts: Count[];
  activePrincipals: number;
  edition: string;
  /** This process's own figures, in Prometheus's text format. */
  process: string;
}

/** The product without a transport. */
export interface Runtime {
  db: Database;
  log: Logger;
  /** Null when a key is unknown, revoked or expired. A token fails as `SignIn.callerOf` does. */
  authenticate(bearer: string): Promise<Caller | null>;
  /** Null unless an identity provider is configured and the licence grants `sso`. */
  signIn(): SignIn | null;
  localCaller(access?: LocalAccess): Promise<Caller>;
  call: Pipeline;
  /** Counts calls against rate limits, for an edge that has limits of its own. */
  windows: Windows;
  monitor: Monitor;
  /** All but `process` cover every process that shares the database. */
  metrics(): Promise<Metrics>;
  /** Begins background work: fetching the embedding model, and the sweeps. Nothing waits for either. */
  start(): void;
  /** Finishes background work and closes the embedder. The database is its opener's to close. */
  close(): Promise<void>;
}

export function createRuntime(services: Services): Runtime {
  const { db, log, embedder } = services;
  const usage = createUsageCounter(db, log);
  const monitor = createMonitor();
  monitor.watchSlots('database', db.pool);
  const limiter = createLimiter(db, services.limits, log);
  const modelsFor = shareModels(services, monitor);
  const writeAudit = createAuditWriter(db);
  const refusals = createRefusalTally(writeAudit, log);
  const sweeps = createSweeps({ ...services, ...modelsFor('sweeps'), db: inLane(db, 'sweeps') }, SWEEPS, monitor);
  const provider = services.signIn && createSignIn(services.signIn);
  const signIn = () => (services.license(Date.now()).features.includes('sso') ? provider : null);
  return {
    db,
    log,
    authenticate: inCredentialLane(db, async (laned, bearer) =>
      bearer.startsWith(API_KEY_PREFIX) ? callerOfKey(laned, bearer) : (signIn()?.callerOf(laned, bearer) ?? null),
    ),
    signIn,
    localCaller: (access) => localCaller(db, access),
    call: createPipeline({ services, sweeps, usage, limiter, modelsFor, writeAudit, refusals, monitor }),
    windows: limiter.windows,
    monitor,
    async metrics() {
      await usage.flush();
      const [counts, principals, redis] = await Promise.all([
        usageTotals(db),
        countPrincipals(db),
        limiter.windows.health(),
      ]);
      return {
        counts,
        activePrincipals: principals.active,
        edition: services.license(Date.now()).edition,
        process: await monitor.exposition(redis.ok, db.codes.bytes()),
      };
    },
    start() {
      void embedder?.prepare().then(async (ready) => {
        if (!ready) services.log.warn(`the embedder is not ready: ${(await embedder.health()).detail}`);
      });
      sweeps.start();
    },
    async close() {
      await embedder?.close();
      await refusals.flush();
      await sweeps.stop();
      await usage.flush();
      await limiter.windows.close();
    },
  };
}
