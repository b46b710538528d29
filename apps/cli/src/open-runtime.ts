import {
  createBuiltinReader,
  createChatModel,
  createLocalEmbedder,
  createRemoteEmbedder,
  type Embedder,
} from '@vayl/models';
import { createRuntime, openLicense, openManual, type Runtime } from '@vayl/runtime';
import type { Logger } from 'pino';
import { shipped, worker } from './installation.ts';
import { createLog } from './log.ts';
import { openStore } from './open-store.ts';
import type { Settings } from './settings/index.ts';
import type { EmbedderSettings } from './settings/models.ts';

/** Wires everything together. Closing the runtime closes the store too. */
export async function openRuntime(settings: Settings, log: Logger = createLog(settings.logs)): Promise<Runtime> {
  const db = await openStore(settings.storage);
  const chat = settings.chat && createChatModel(settings.chat);
  const runtime = createRuntime({
    db,
    log,
    chat,
    reader: chat?.reader ?? createBuiltinReader(),
    embedder: createEmbedder(settings.embedder),
    memory: settings.memory,
    workspace: { manual: openManual(shipped('docs')), webhookNetworks: settings.webhooks.allowedNetworks },
    limits: settings.limits,
    signIn: settings.signIn,
    license: await openLicense(settings.license),
  });
  return { ...runtime, close: () => runtime.close().finally(db.close) };
}

/** For a command that does one thing and exits. */
export async function withRuntime<T>(settings: Settings, work: (runtime: Runtime) => Promise<T>): Promise<T> {
  const runtime = await openRuntime(settings);
  try {
    return await work(runtime);
  } finally {
    await runtime.close();
  }
}

export function createEmbedder(settings: EmbedderSettings): Embedder | null {
  if (settings.kind === 'none') return null;
  return settings.kind === 'local'
    ? createLocalEmbedder({ ...settings, worker: worker('embed') })
    : createRemoteEmbedder(settings);
}
