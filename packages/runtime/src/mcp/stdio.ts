import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Advertised } from './envelope.ts';
import { dropNullArguments } from './null-arguments.ts';
import { mcpServerFactory, type ToolCaller } from './server.ts';

const GRACE_MS = 20_000;
const UNREADABLE = {
  code: ProtocolErrorCode.InvalidRequest,
  message: 'Invalid Request: send one JSON-RPC message of at most 10 MiB on each line',
};

interface StdioOptions extends ToolCaller<Advertised> {
  tools: readonly Advertised[];
  version: string;
  /** Runs once, when the client has gone and the calls it made have finished. */
  onClose(): unknown;
}

/** Serves both protocol generations on this process's stdin and stdout. */
export function serveMcpOverStdio({ tools, version, call, onError, onClose }: StdioOptions): void {
  const running = new Set<Promise<unknown>>();
  const caller: ToolCaller<Advertised> = {
    onError,
    call(tool, args) {
      const result = call(tool, args);
      running.add(result);
      return result.finally(() => running.delete(result));
    },
  };

  // The SDK drops unanswered requests when its input ends, so the end of stdin is held back from it.
  const transport = new StdioServerTransport(process.stdin.pipe(new PassThrough(), { end: false }));
  const createServer = mcpServerFactory(tools, version);
  const connection = serveStdio(() => createServer(caller), { transport });

  const { onmessage: deliver, onclose: closeServer } = transport;
  transport.onmessage = (message) => {
    dropNullArguments(message);
    deliver?.(message);
  };
  // The error may be that stdout has closed, and then there is nobody to tell.
  transport.onerror = () => void transport.send({ jsonrpc: '2.0', error: UNREADABLE }).catch(() => {});

  const gone = new Promise<void>((resolve) => {
    process.stdin.once('end', resolve).once('error', () => resolve());
    transport.onclose = () => {
      closeServer?.();
      resolve();
    };
  });

  void gone.then(async () => {
    await nextTurn(); // The last lines read have yet to reach their tools.
    await Promise.race([Promise.allSettled(running), sleep(GRACE_MS, undefined, { ref: false })]);
    await nextTurn(); // Their results have yet to be written.
    await connection.close();
    process.stdin.destroy();
    onClose();
  });
}
