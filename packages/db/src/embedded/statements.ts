import { bodyOf, encode, typeOf } from './wire.ts';

const STATEMENT = 'S'.charCodeAt(0);

/** One client's prepared statements. All clients share a session, so each name is swapped for one of the client's own. */
export function statementNames(clientId: number) {
  const names = new Map<string, string>();
  return {
    rename(message: Buffer): Buffer {
      const body = bodyOf(message);
      const start = nameOffset(typeOf(message), body);
      if (start === undefined) return message;
      const end = body.indexOf(0, start);
      if (end <= start) return message;
      const given = body.toString('latin1', start, end);
      const own = names.getOrInsert(given, `c${clientId}_${names.size}`);
      return encode(typeOf(message), body.subarray(0, start), own, body.subarray(end));
    },
    /** Closing a statement that does not exist is not an error. */
    closeAll: (): Buffer[] => [...names.values()].map((name) => encode('C', `S${name}\0`)),
  };
}

/** Where Parse, Bind, Describe and Close name their statement. */
function nameOffset(type: string, body: Buffer): number | undefined {
  if (type === 'P') return 0;
  if (type === 'B') return body.indexOf(0) + 1;
  if ((type === 'D' || type === 'C') && body[0] === STATEMENT) return 1;
  return undefined;
}
