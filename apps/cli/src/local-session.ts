import { type Runtime, type ToolResult, toFailure } from '@vayl/runtime';
import { callLocally } from './call-locally.ts';
import { createLog } from './log.ts';
import { openRuntime } from './open-runtime.ts';
import type { Settings } from './settings/index.ts';

export interface LocalSession {
  call(tool: string, args: unknown): Promise<ToolResult>;
  report(error: unknown): void;
  close(): Promise<void>;
}

/** Calls as the local admin for as long as a process lives. If the store cannot be opened, each call tries again and names the fault. */
export function startLocalSession(settings: Settings): LocalSession {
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
  open().catch((error: Error) => log.warn(error.message));

  return {
    async call(tool, args) {
      try {
        return await callLocally(await open(), tool, args, settings.local);
      } catch (error) {
        return toFailure(error, log, { tool });
      }
    },
    report: (error) => log.error({ err: error }, 'protocol error'),
    close: async () => opening?.then((runtime) => runtime.close()).catch(() => {}),
  };
}
