import { Overloaded } from '../errors.ts';

/** Whom work is done for: a tenant by its id, or a named kind of work that belongs to no tenant. */
export type Lane = number | string;

export interface FairSlots {
  /** Runs the work once the lane may have a slot. Rejects with `Overloaded` if that would take too long. */
  run<T>(lane: Lane, work: () => Promise<T>): Promise<T>;
  counts(): { size: number; busy: number; waiting: number };
}

interface Waiter {
  since: number;
  admit(): void;
}

interface Share {
  held: number;
  queue: Set<Waiter>;
}

/** A queue shorter than this is a burst or a passing stall, and is left to clear. */
const LONG_QUEUE = 100;
const LONGEST_QUEUE = 1000;
/** A tenant is alone once no other has asked for this long. */
const ALONE_AFTER_MS = 1000;

/**
 * Shares a scarce thing between tenants. One that is alone may hold nine tenths of the slots, so a newcomer finds
 * one free; in company each may hold a third. A freed slot goes to the waiting lane that holds the fewest.
 */
export function createFairSlots(what: string, size: number, patienceMs: number): FairSlots {
  const mostAlone = size - Math.round(size / 10 + 0.2);
  const mostInCompany = Math.max(1, Math.floor(size / 3));
  const shares = new Map<Lane, Share>();
  let busy = 0;
  let waiting = 0;
  let latest = { tenant: 0, at: -Infinity };
  let companyUntil = 0;

  const mayTake = (share: Share, now: number): boolean =>
    busy < size && share.held < (now < companyUntil ? mostInCompany : mostAlone);

  function take(share: Share): void {
    share.held++;
    busy++;
  }

  function handOn(now: number): void {
    while (waiting > 0) {
      let next: [Lane, Share] | undefined;
      for (const entry of shares) {
        const [, share] = entry;
        if (share.queue.size > 0 && mayTake(share, now) && (!next || share.held < next[1].held)) next = entry;
      }
      if (!next) return;
      const [lane, share] = next;
      // To the back of the map, so that equals take turns.
      shares.delete(lane);
      shares.set(lane, share);
      oldest(share)?.admit();
    }
  }

  function wait(share: Share, now: number): Promise<void> {
    // A long queue that is already slow only gets slower, so a refusal now is worth more than a timeout later.
    const behind = now - (oldest(share)?.since ?? now);
    if (share.queue.size >= LONGEST_QUEUE || (share.queue.size >= LONG_QUEUE && behind > patienceMs / 4))
      throw new Overloaded(what);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        share.queue.delete(waiter);
        waiting--;
      };
      const timer = setTimeout(() => {
        leave();
        reject(new Overloaded(what));
      }, patienceMs);
      const waiter: Waiter = {
        since: now,
        admit() {
          leave();
          take(share);
          resolve();
        },
      };
      share.queue.add(waiter);
      waiting++;
    });
  }

  return {
    async run(lane, work) {
      const now = performance.now();
      if (typeof lane === 'number') {
        if (lane !== latest.tenant && now - latest.at < ALONE_AFTER_MS) companyUntil = now + ALONE_AFTER_MS;
        latest = { tenant: lane, at: now };
      }
      const share = shares.getOrInsertComputed(lane, () => ({ held: 0, queue: new Set() }));
      let holding = false;
      try {
        if (share.queue.size === 0 && mayTake(share, now)) take(share);
        else await wait(share, now);
        holding = true;
        return await work();
      } finally {
        if (holding) {
          share.held--;
          busy--;
        }
        if (share.held === 0 && share.queue.size === 0) shares.delete(lane);
        handOn(performance.now());
      }
    },
    counts: () => ({ size, busy, waiting }),
  };
}

function oldest(share: Share): Waiter | undefined {
  return share.queue.values().next().value;
}
