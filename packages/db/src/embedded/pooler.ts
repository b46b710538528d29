import type { Socket } from 'node:net';
import { acceptClient, type Client } from './client.ts';
import { createMaintenance } from './maintenance.ts';
import type { Session } from './session.ts';
import { endsIdle, fatal, query, SYNC } from './wire.ts';

const SHUTTING_DOWN = fatal('57P01', 'terminating connection because the owner of the embedded store is exiting');
const STALLED = fatal('25P03', 'terminating connection because it stalled in a transaction while others waited');

/** Sync alone would commit an implicit transaction, and after an error everything before a Sync is skipped. */
const ROLL_BACK = [query('ROLLBACK'), SYNC, query('ROLLBACK')];

const MAINTAIN_AFTER_MS = 100;

/** Leases the one session to clients a transaction at a time, first come first served. */
export function createPooler(session: Session, stallMs: number) {
  const maintenance = createMaintenance(session);
  const clients = new Set<Client>();
  const waiting = new Set<Client>();
  const cleanup: Buffer[] = [];
  let holder: Client | undefined;
  let stall: NodeJS.Timeout | undefined;
  let nextTurn: NodeJS.Immediate | undefined;
  let drained: (() => void) | undefined;
  let maintenanceTimer: NodeJS.Timeout | undefined;
  let maintenanceDue = false;
  let stopped = false;
  let lastId = 0;

  function requested(client: Client): void {
    if (client !== holder) waiting.add(client);
    if (!nextTurn) advance();
  }

  function left(client: Client): void {
    clients.delete(client);
    waiting.delete(client);
    cleanup.push(...client.cleanup());
    if (client === holder) {
      for (const message of ROLL_BACK) session.send(message);
      release();
    }
    advanceSoon();
  }

  function release(): void {
    holder = undefined;
    clearTimeout(stall);
    stall = undefined;
  }

  /** Sockets are read between turns, so that a long pipeline of transactions cannot keep a newcomer out. */
  function advanceSoon(): void {
    nextTurn ??= setImmediate(() => {
      nextTurn = undefined;
      advance();
    });
  }

  function maintainSoon(): void {
    if (maintenanceTimer) return;
    maintenanceTimer = setTimeout(() => {
      maintenanceTimer = undefined;
      maintenanceDue = true;
      advanceSoon();
    }, MAINTAIN_AFTER_MS);
  }

  function advance(): void {
    if (stopped) return;
    if (!holder) {
      if (cleanup.length > 0) session.send(Buffer.concat([...cleanup.splice(0), SYNC]));
      if (maintenanceDue) maintenanceDue = maintenance.step();
      if (maintenanceDue) advanceSoon();
      [holder] = waiting;
      if (holder) waiting.delete(holder);
      else if (drained) stop(drained);
    }
    if (holder && holder.requests.length > 0) serve(holder);
    if (holder && (waiting.size > 0 || drained)) stall ??= setTimeout(() => holder?.dismiss(STALLED), stallMs);
  }

  function stop(done: () => void): void {
    stopped = true;
    maintenance.finish();
    done();
  }

  function serve(client: Client): void {
    const replies: Buffer[] = [];
    let finished = false;
    for (const request of client.requests) {
      const reply = session.send(request);
      replies.push(reply);
      finished = endsIdle(reply);
      if (finished) break;
    }
    client.requests.splice(0, replies.length);
    client.send(Buffer.concat(replies));
    stall?.refresh();
    if (!finished) return;

    release();
    maintainSoon();
    if (drained) client.dismiss(SHUTTING_DOWN);
    if (client.requests.length > 0) waiting.add(client);
    if (waiting.size > 0 || cleanup.length > 0 || maintenanceDue) advanceSoon();
  }

  return {
    accept(socket: Socket): void {
      // Left unanswered, the newcomer waits for this owner to go and then tries again.
      if (!drained) clients.add(acceptClient(socket, ++lastId, session.backendPid, { requested, left }));
    },
    /** Lets the running transaction finish and dismisses everyone else, none of whose pending work has begun. */
    drain(): Promise<void> {
      return new Promise((resolve) => {
        drained = resolve;
        for (const client of clients) if (client !== holder) client.dismiss(SHUTTING_DOWN);
        advanceSoon();
      });
    },
  };
}
