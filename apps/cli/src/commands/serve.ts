import { setFlagsFromString } from 'node:v8';
import { startGateway } from '@vayl/gateway';
import { ensureFirstKey } from '../first-key.ts';
import { shipped, version } from '../installation.ts';
import { openRuntime } from '../open-runtime.ts';
import { readSettings } from '../settings/index.ts';
import { shutdownWith } from '../shutdown.ts';
import { welcome } from '../welcome.ts';

export async function serve(): Promise<void> {
  // On a large machine V8 lets garbage grow to three times the live heap before it collects.
  setFlagsFromString('--heap-growing-percent=100');
  const settings = readSettings();
  const runtime = await openRuntime(settings);
  try {
    const first = await ensureFirstKey(runtime, settings);
    const consoleFolder = shipped('apps/console/dist');
    const gateway = await startGateway({ ...settings.http, runtime, version, consoleFolder });
    shutdownWith(() => gateway.close().finally(runtime.close));
    runtime.start();
    console.log(welcome(gateway.url, first, process.stdout.isTTY));
  } catch (error) {
    await runtime.close();
    if ((error as NodeJS.ErrnoException).syscall !== 'listen') throw error;
    throw new Error(`${(error as Error).message}. Set VAYL_PORT or VAYL_HOST to a free address.`);
  }
}
