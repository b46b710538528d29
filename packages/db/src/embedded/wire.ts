/** The few parts of the Postgres wire protocol that a pooler needs. A message is a type byte, a length and a body. */

const EMPTY = Buffer.alloc(0);
const HEADER_BYTES = 5;

export function typeOf(message: Buffer): string {
  return String.fromCharCode(message[0] ?? 0);
}

export function bodyOf(message: Buffer): Buffer {
  return message.subarray(HEADER_BYTES);
}

export function encode(type: string, ...parts: (Buffer | string)[]): Buffer {
  const message = Buffer.concat([Buffer.alloc(HEADER_BYTES, type), ...parts.map(bytes)]);
  message.writeInt32BE(message.length - 1, 1);
  return message;
}

function bytes(part: Buffer | string): Buffer {
  return typeof part === 'string' ? Buffer.from(part) : part;
}

/** The whole messages at the front of `buffer`, the bytes left over, and how many are needed to read on. */
export function split(buffer: Buffer): { messages: Buffer[]; rest: Buffer; needed: number } {
  const messages: Buffer[] = [];
  let start = 0;
  while (buffer.length - start >= HEADER_BYTES) {
    const size = 1 + buffer.readInt32BE(start + 1);
    if (size < HEADER_BYTES) throw new Error('Invalid message length.');
    if (start + size > buffer.length) return { messages, rest: buffer.subarray(start), needed: size };
    messages.push(buffer.subarray(start, start + size));
    start += size;
  }
  return { messages, rest: start < buffer.length ? buffer.subarray(start) : EMPTY, needed: HEADER_BYTES };
}

/** Turns a client's chunks into messages. The startup message has no type byte, so it is given the type `^`. */
export function messageReader(): (chunk: Buffer) => Buffer[] {
  let chunks: Buffer[] = [Buffer.from('^')];
  let held = 1;
  let wanted = HEADER_BYTES;
  return (chunk) => {
    chunks.push(chunk);
    held += chunk.length;
    if (held < wanted) return [];
    const { messages, rest, needed } = split(held === chunk.length ? chunk : Buffer.concat(chunks));
    chunks = [rest];
    held = rest.length;
    wanted = needed;
    return messages;
  };
}

export const SYNC = encode('S');

export function query(sql: string): Buffer {
  return encode('Q', `${sql}\0`);
}

export function fatal(code: string, text: string): Buffer {
  return encode('E', `SFATAL\0VFATAL\0C${code}\0M${text}\0\0`);
}

/** AuthenticationOk, BackendKeyData and ReadyForQuery. Reaching the socket is the authentication. */
export function welcome(backendPid: number): Buffer {
  const key = Buffer.alloc(8);
  key.writeInt32BE(backendPid);
  return Buffer.concat([encode('R', Buffer.alloc(4)), encode('K', key), encode('Z', 'I')]);
}

const READY_AND_IDLE = encode('Z', 'I');

/** Whether a reply ends in ReadyForQuery with no transaction open. */
export function endsIdle(reply: Buffer): boolean {
  if (!reply.subarray(-READY_AND_IDLE.length).equals(READY_AND_IDLE)) return false;
  // A row can end in the same bytes.
  return split(reply).messages.at(-1)?.length === READY_AND_IDLE.length;
}
