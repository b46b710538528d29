import { setTimeout as sleep } from 'node:timers/promises';

/** Only a hang takes this long, however slow the machine. */
const PATIENCE_MS = 180_000;

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(20);
  }
}
