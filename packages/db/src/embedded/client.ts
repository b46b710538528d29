import type { Socket } from 'node:net';
import { statementNames } from './statements.ts';
import { messageReader, typeOf, welcome } from './wire.ts';

/** One connection, as the owner sees it. */
export interface Client {
  /** Runs of messages that each end where the client expects an answer: at a Query, Sync or Flush. */
  requests: Buffer[];
  send(reply: Buffer): void;
  /** Sends a last message and runs nothing more. */
  dismiss(message: Buffer): void;
  /** Messages that free what the client left in the session. */
  cleanup(): Buffer[];
}

export interface ClientEvents {
  requested(client: Client): void;
  left(client: Client): void;
}

const PROTOCOL_MAJOR = 3;
/** Parse, Bind, Describe, Execute and Close. */
const EXTENDED = new Set('PBDEC');
const ANSWERED = new Set('QSH');

export function acceptClient(socket: Socket, id: number, backendPid: number, events: ClientEvents): Client {
  const read = messageReader();
  const statements = statementNames(id);
  let unfinished: Buffer[] = [];
  let welcomed = false;
  let present = true;

  const client: Client = {
    requests: [],
    send: (reply) => void socket.write(reply),
    dismiss(message) {
      // A client that has heard nothing yet tries the next owner by itself.
      if (welcomed) socket.end(message);
      leave();
    },
    cleanup: statements.closeAll,
  };

  function leave(): void {
    if (!present) return;
    present = false;
    client.requests.length = 0;
    events.left(client);
  }

  function receive(message: Buffer): void {
    const type = typeOf(message);
    if (EXTENDED.has(type)) {
      unfinished.push(statements.rename(message));
    } else if (ANSWERED.has(type)) {
      client.requests.push(Buffer.concat([...unfinished, message]));
      unfinished = [];
    } else if (type === '^' && message.readInt16BE(5) === PROTOCOL_MAJOR) {
      welcomed = true;
      socket.write(welcome(backendPid));
    } else {
      // Terminate, or something that would end the session for everyone.
      socket.destroy();
    }
  }

  socket.once('close', leave).on('data', (chunk: Buffer) => {
    if (!present) return;
    try {
      for (const message of read(chunk)) receive(message);
    } catch {
      socket.destroy();
    }
    if (!socket.destroyed && client.requests.length > 0) events.requested(client);
  });
  return client;
}
