import { findTenant, listTenants, type Tenant } from '@vayl/db';
import type { Monitor } from '../monitor.ts';
import type { Services } from '../services.ts';

/** Background work on one tenant's rows. It must be idempotent, and safe on any number of replicas at once. */
export interface Sweep {
  name: string;
  /** How often it visits every tenant, which also picks up whatever a crashed process left. */
  everyMs: number;
  /** Spares the periodic visit to a tenant whose settings leave it nothing to do. */
  concerns?(tenant: Tenant): boolean;
  /** Whether it also runs soon after each call in a tenant, and before the process ends. */
  followsCalls?: boolean;
  /** Does a bounded share of the work. Resolves to whether more is waiting. */
  run(services: Services, tenant: Tenant): Promise<boolean>;
  /** How many of a tenant's rows are waiting, for the metrics. */
  backlog?(services: Services, tenant: Tenant): Promise<number>;
}

export interface Sweeps {
  /** Begins the periodic visits. A process that makes one call and exits does without. */
  start(): void;
  /** Runs a sweep for one tenant within a second. */
  soon(sweep: Sweep, tenant: Tenant): void;
  afterCall(tenant: Tenant): void;
  stop(): Promise<void>;
}

const SOON = 500;

/** Tenants wait their turn for each sweep, so a long backlog in one does not hold up the others. */
interface Lane {
  tenants: Set<string>;
  timer?: NodeJS.Timeout | undefined;
  running?: Promise<void> | undefined;
}

export function createSweeps(services: Services, sweeps: Sweep[], monitor: Monitor): Sweeps {
  const lanes = new Map<Sweep, Lane>(sweeps.map((sweep) => [sweep, { tenants: new Set() }]));
  const following = sweeps.filter((sweep) => sweep.followsCalls);
  const intervals: NodeJS.Timeout[] = [];
  let stopped = false;

  const warn = (sweep: Sweep) => (error: unknown) => {
    monitor.sweepFailed(sweep.name);
    services.log.warn({ sweep: sweep.name, err: error }, 'sweep failed');
  };

  const drain = async (sweep: Sweep, lane: Lane): Promise<void> => {
    const turn = [...lane.tenants];
    let more = false;
    for (const name of turn) {
      if (stopped && !sweep.followsCalls) return;
      lane.tenants.delete(name);
      try {
        const tenant = await findTenant(services.db, name);
        if (!tenant || !(await sweep.run(services, tenant))) continue;
        lane.tenants.add(name);
        more = true;
      } catch (error) {
        warn(sweep)(error);
      }
    }
    if (more && !stopped) await drain(sweep, lane);
  };

  const schedule = (sweep: Sweep, lane: Lane): void => {
    if (stopped || lane.timer || lane.running || lane.tenants.size === 0) return;
    lane.timer = setTimeout(() => {
      lane.timer = undefined;
      lane.running = drain(sweep, lane).then(() => {
        lane.running = undefined;
        schedule(sweep, lane);
      });
    }, SOON).unref();
  };

  const soon = (sweep: Sweep, tenant: Tenant): void => {
    const lane = lanes.get(sweep);
    if (!lane) throw new Error(`the sweep '${sweep.name}' is not registered`);
    lane.tenants.add(tenant.name);
    schedule(sweep, lane);
  };

  const visitAll = async (sweep: Sweep): Promise<void> => {
    try {
      const tenants = await listTenants(services.db);
      for (const tenant of tenants) if (sweep.concerns?.(tenant) ?? true) soon(sweep, tenant);
      if (!sweep.backlog) return;
      let rows = 0;
      for (const tenant of tenants) if (!stopped) rows += await sweep.backlog(services, tenant);
      monitor.backlog(sweep.name, rows);
    } catch (error) {
      warn(sweep)(error);
    }
  };

  return {
    start() {
      for (const sweep of sweeps) {
        intervals.push(setTimeout(visitAll, SOON, sweep).unref(), setInterval(visitAll, sweep.everyMs, sweep).unref());
      }
    },
    soon,
    afterCall(tenant) {
      for (const sweep of following) soon(sweep, tenant);
    },
    async stop() {
      stopped = true;
      for (const interval of intervals) clearInterval(interval);
      for (const [sweep, lane] of lanes) {
        clearTimeout(lane.timer);
        await lane.running;
        await drain(sweep, lane);
      }
    },
  };
}
