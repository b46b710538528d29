import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { ModelFiles } from './hub.ts';

/** The worker first posts the name of its runtime, then one reply per request, in order. */
export type Request = string;
export type Reply = Float32Array | null;

/** More than fills the model's window, and bounds the work of tokenising. */
const MAX_CHARACTERS = 4000;

export interface InferenceThread {
  runtime: string;
  embed(text: string): Promise<Reply>;
  stop(): Promise<void>;
}

/** Resolves once the model is loaded. The thread holds the process open only while it has work. */
export async function startThread(
  script: URL,
  files: ModelFiles,
  onCrash: (error: unknown) => void,
): Promise<InferenceThread> {
  // The native runtime reads the process's own environment, which a worker's copy does not reach.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  // Its stdout is captured and never read, since the process's own may be carrying a protocol.
  const worker = new Worker(script, { workerData: files, stdout: true, execArgv: [], env: {} });
  const [runtime] = await once(worker, 'message');
  const waiting: ((vector: Reply) => void)[] = [];
  let running = true;

  worker.on('message', (vector: Reply) => {
    waiting.shift()?.(vector);
    if (waiting.length === 0) worker.unref();
  });
  worker.on('error', onCrash);
  worker.on('exit', () => {
    running = false;
    for (const resolve of waiting.splice(0)) resolve(null);
  });
  worker.unref();

  return {
    runtime,
    async embed(text) {
      if (!running) return null;
      worker.ref();
      worker.postMessage(text.slice(0, MAX_CHARACTERS) satisfies Request);
      return new Promise((resolve) => waiting.push(resolve));
    },
    async stop() {
      await worker.terminate();
    },
  };
}
