import { parentPort, workerData } from 'node:worker_threads';
import { Tokenizer } from '@huggingface/tokenizers';
import type { ModelFiles } from './hub.ts';
import type { Reply, Request } from './thread.ts';
import { unitVector } from './unit-vector.ts';

type Runtime = typeof import('onnxruntime-web');

/** The length at which the model's authors cut their input. */
const MAX_TOKENS = 256;
/** Far more than those tokens cover. Tokenising all of a long text can take seconds. */
const MAX_CHARACTERS = MAX_TOKENS * 32;
const NATIVE_RUNTIME: string = 'onnxruntime-node';

/** The native runtime is faster, but its install script needs the network, so it is an optional peer. */
async function loadRuntime(): Promise<{ ort: Runtime; runtime: string }> {
  try {
    return { ort: await import(NATIVE_RUNTIME), runtime: 'native' };
  } catch {
    const ort = await import('onnxruntime-web');
    ort.env.wasm.numThreads = 1;
    return { ort, runtime: 'WebAssembly' };
  }
}

const files: ModelFiles = workerData;
const { ort, runtime } = await loadRuntime();
const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(files.tokenizer)), {});
const session = await ort.InferenceSession.create(files.weights, { intraOpNumThreads: 1, logSeverityLevel: 3 });

/** One text a run: quantisation scales to the whole input, so in a batch a vector would depend on its neighbours. */
async function embed(text: string): Promise<Float32Array | null> {
  const ids: number[] = tokenizer.encode(text.slice(0, MAX_CHARACTERS)).ids;
  // The closing token stays.
  ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
  const row = (values: BigInt64Array) => new ort.Tensor('int64', values, [1, ids.length]);
  const output = await session.run({
    input_ids: row(BigInt64Array.from(ids, BigInt)),
    attention_mask: row(new BigInt64Array(ids.length).fill(1n)),
    token_type_ids: row(new BigInt64Array(ids.length)),
  });
  const states = output.last_hidden_state?.data as Float32Array;
  const sum = new Float32Array(states.length / ids.length);
  states.forEach((value, i) => {
    sum[i % sum.length] = (sum[i % sum.length] ?? 0) + value;
  });
  return unitVector(sum);
}

// A session takes one run at a time. A failed run ends the thread, and the embedder starts another.
let queue = Promise.resolve();
parentPort?.on('message', (text: Request) => {
  queue = queue.then(async () => parentPort?.postMessage((await embed(text)) satisfies Reply));
});
parentPort?.postMessage(runtime);
