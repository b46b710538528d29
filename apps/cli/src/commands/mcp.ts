import { CORE_TOOLS, type Runtime, TOOLS, toFailure } from '@vayl/runtime';
import { serveMcpOverStdio } from '@vayl/runtime/mcp';
import { version } from '../installation.ts';
import { createLog } from '../log.ts';
import { openRuntime } from '../open-runtime.ts';
import { readSettings } from '../settings/index.ts';
import type { Environment } from '../settings/variable.ts';
import { shutdownWith } from '../shutdown.ts';

/** The handshake never waits for the store. If it cannot be opened, each call tries again and names the fault. */
export function mcp(env?: Environment): void {
  const settings = readSettings(env);
  const log = createLog(settings.logs);
  let opening: Promise<Runtime> | undefined;

  const open = (): Promise<Runtime> => {
    opening ??= openRuntime(settings, log).then(
      (runtime) => {
        runtime.start();
        return runtime;
      },
      (error: unknown) => {
        opening = undefined;
        throw error;
      },
    );
    return opening;
  };

  serveMcpOverStdio({
    tools: settings.local.tools === 'core' ? CORE_TOOLS : TOOLS.filter((tool) => tool.set === 'memory'),
    version,
    async call(tool, args) {
      try {
        const runtime = await open();
        return await runtime.call(tool, args, await runtime.localCaller(settings.local));
      } catch (error) {
        return toFailure(error, log, { tool: tool.name });
      }
    },
    onError: (error) => log.error({ err: error }, 'protocol error'),
    onClose: shutdownWith(async () => opening?.then((runtime) => runtime.close()).catch(() => {})),
  });

  // Opening early spares the first call the wait.
  setTimeout(() => open().catch((error: Error) => log.warn(error.message)), 100).unref();
}
