import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { OwnerSettings } from './find-owner.ts';
import { claim } from './lock.ts';
import { createPooler } from './pooler.ts';

/** A client that writes to a closed socket never reads why it was closed, so dismissed clients get time to hang up. */
const GOODBYE_MS = 1000;

/** The lock and Postgres live in this one thread, so neither can outlast the other. */
async function own({ folder, stallMs }: OwnerSettings, parent: MessagePort): Promise<void> {
  const stopped = once(parent, 'message');
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).once('close', () => sockets.delete(socket));
  });
  if (!(await claim(folder, server))) return;

  // Only the winner pays for loading PGlite.
  const { ensureDataFolder } = await import('./data-folder.ts');
  const { openSession } = await import('./session.ts');
  const session = await openSession(await ensureDataFolder(folder));
  const pooler = createPooler(session, stallMs);
  for (const socket of sockets) pooler.accept(socket);
  server.on('connection', pooler.accept);
  parent.postMessage('serving');

  await stopped;
  await pooler.drain();
  await session.close();
  const dismissed = [...sockets].filter((socket) => socket.writableEnded);
  await Promise.race([Promise.allSettled(dismissed.map((socket) => once(socket, 'close'))), sleep(GOODBYE_MS)]);
}

if (parentPort) await own(workerData, parentPort);
// In a worker this ends only the thread, closing its sockets and files.
process.exit();
