import { serveMcpOverStdio } from '@vayl/runtime/mcp';
import { z } from 'zod';
import { advertisedTools } from '../advertised-tools.ts';
import { version } from '../installation.ts';
import type { LocalSession } from '../local-session.ts';
import { readSettings } from '../settings/index.ts';
import type { Environment } from '../settings/variable.ts';
import { shutdownWith } from '../shutdown.ts';

/** Long enough for a client to shake hands and list the tools. */
const OPEN_AFTER_MS = 100;

/** The handshake waits for neither the store nor the code of the tools. */
export function mcp(env?: Environment): void {
  // Compiling a parser pays off only after many more messages than one client sends.
  z.config({ jitless: true });
  const settings = readSettings(env);
  let started: Promise<LocalSession> | undefined;
  const session = (): Promise<LocalSession> => {
    started ??= import('../local-session.ts').then(({ startLocalSession }) => startLocalSession(settings));
    return started;
  };

  serveMcpOverStdio({
    tools: advertisedTools(settings.local.tools),
    version,
    call: async (tool, args) => (await session()).call(tool.name, args),
    onError: async (error) => (await session()).report(error),
    onClose: shutdownWith(async () => (await started)?.close()),
  });
  // Opening early spares the first call the wait.
  setTimeout(session, OPEN_AFTER_MS).unref();
}
