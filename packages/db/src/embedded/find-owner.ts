import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { connectToOwner } from './lock.ts';

export interface OwnerSettings {
  folder: string;
  stallMs: number;
}

const RETRY_MS = 10;

/** Connects to the folder's owner. When there is none, this process runs for owner in a worker. */
export function ownerFinder(script: URL | string, settings: OwnerSettings) {
  let candidate: Candidate | undefined;
  let closed = false;

  function runForOwner(): Candidate {
    const started = startWorker(script, settings);
    void started.exited.then(() => {
      candidate = undefined;
    });
    return started;
  }

  return {
    async connect(): Promise<Socket> {
      while (!closed) {
        const socket = await connectToOwner(settings.folder);
        if (socket) return socket;
        // Our own worker may be on its way in or out.
        if (candidate) await sleep(RETRY_MS);
        if (closed) break;
        candidate ??= runForOwner();
        await candidate.decided;
      }
      throw new Error('The embedded store is closed.');
    },
    async close(): Promise<void> {
      closed = true;
      candidate?.stop();
      await candidate?.exited;
    },
  };
}

type Candidate = ReturnType<typeof startWorker>;

function startWorker(script: URL | string, settings: OwnerSettings) {
  // Stdout may be an MCP transport, so the worker gets one of its own that leads nowhere.
  const worker = new Worker(script, { workerData: settings, execArgv: [], stdout: true });
  worker.stdout.resume();
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  /** Settles once the worker is serving, has lost to another process, or could not open the store. */
  const decided = new Promise((resolve, reject) => {
    worker.once('message', resolve).once('exit', resolve);
    worker.on('error', (cause: Error) => {
      reject(new Error(`Cannot open the embedded store in ${settings.folder}: ${cause.message}`, { cause }));
    });
  });
  return { decided, exited, stop: () => worker.postMessage('stop') };
}
