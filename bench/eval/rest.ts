import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';

const envelope = z.object({ result: z.string(), data: z.unknown() });
const health = z.object({ embedder: z.object({ ok: z.boolean(), detail: z.string() }) });

/** Long enough for a first start to download the local model. */
const EMBEDDER_WAIT_MS = 180_000;

export type CallTool = (name: string, input: Record<string, unknown>) => Promise<z.infer<typeof envelope>>;

/** A failed call throws: scored as a miss, it would pass an outage off as a measurement. */
export function restTools(url: string, key: string): CallTool {
  return async (name, input) => {
    const response = await fetch(`${url.replace(/\/$/, '')}/v1/tools/${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify(input),
    });
    if (!response.ok) throw new Error(`${name} answered ${response.status}: ${await response.text()}`);
    return envelope.parse(await response.json());
  };
}

/** Until the embedder is ready, recall works by keyword alone and the figures would depend on timing. */
export async function waitForEmbedder(call: CallTool): Promise<void> {
  const deadline = Date.now() + EMBEDDER_WAIT_MS;
  for (;;) {
    const { embedder } = health.parse((await call('health', {})).data);
    if (embedder.ok) return;
    if (Date.now() > deadline) {
      throw new Error(`The embedder is not ready: ${embedder.detail}. Set VAYL_EMBEDDER=none to measure without it.`);
    }
    await sleep(500);
  }
}
