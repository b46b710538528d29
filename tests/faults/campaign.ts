import { setTimeout as sleep } from 'node:timers/promises';
import { check, type Findings } from './checker.ts';
import { anyOperation, createClient, createTenants } from './client.ts';
import type { Deployment } from './deployment.ts';
import type { Fault } from './faults.ts';
import type { Journal, Operation } from './journal.ts';
import { type Random, seeded } from './random.ts';
import { until } from './until.ts';

const TENANTS = ['north', 'south'];
const CLIENTS = 6;
const LONGEST_PAUSE_MS = 60;

export interface Campaign extends Findings {
  /** The faults' names, in order. */
  injected: string[];
  operations: Operation[];
}

/** Every kind once, in a random order, before any comes again. */
function schedule(faults: Record<string, Fault>, count: number, random: Random): [string, Fault][] {
  const deck: [string, Fault][] = [];
  return Array.from({ length: count }).flatMap(() => {
    if (deck.length === 0) deck.push(...Object.entries(faults));
    return deck.splice(random.below(deck.length), 1);
  });
}

/** Injects faults one after another under steady traffic, then checks the store. Calls set the pace, not the clock. */
export async function runCampaign(
  deployment: Deployment,
  faults: Record<string, Fault>,
  count: number,
  seed: number,
): Promise<Campaign> {
  const random = seeded(seed, 'faults');
  const keys = await createTenants(deployment, TENANTS);
  const journal: Journal = { operations: [], violations: [] };
  const { operations } = journal;
  const checkpoints = new Map<string, string>();
  const injected: string[] = [];
  let running = true;

  const traffic = Array.from({ length: CLIENTS }, async (_, number) => {
    const own = seeded(seed, `client ${number}`);
    const client = createClient(deployment, keys, journal, own);
    while (running) {
      // Users come and go, since an erasure whose outcome is unknown excuses all that is missing of its user.
      await anyOperation(client, { tenant: own.pick(TENANTS), user: `user${injected.length + own.below(2)}` }, own);
      await sleep(own.below(LONGEST_PAUSE_MS));
    }
  });
  const more = (calls: number, counts: (operation: Operation) => boolean = () => true): Promise<void> => {
    const from = operations.length;
    return until(`${calls} more calls are made`, () => operations.slice(from).filter(counts).length >= calls);
  };
  const served = () => more(10 + random.below(10), ({ outcome }) => outcome === 'acknowledged');

  try {
    for (const [name, fault] of schedule(faults, count, random)) {
      await served();
      if (injected.length === Math.floor(count / 2)) {
        for (const [tenant, key] of keys) {
          checkpoints.set(tenant, (await deployment.as(key).data('verify_audit')).checkpoint);
        }
      }
      if (process.stderr.isTTY || count > 20) console.error(`${injected.length + 1}/${count} ${name}`);
      await fault(deployment, () => more(CLIENTS + random.below(10)));
      await deployment.recover();
      injected.push(name);
    }
    await served();
  } finally {
    running = false;
    await Promise.allSettled(traffic);
  }

  const findings = await check(deployment, keys, operations, checkpoints);
  return { ...findings, violations: [...journal.violations, ...findings.violations], injected, operations };
}
