import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Makes something that expires soon, and resolves to it once it has expired. It must be made before its time is up,
 * so a machine that is too slow for that makes another, with a longer life.
 */
export async function outlived<T>(make: (expiresAt: string) => Promise<T>): Promise<T> {
  for (let life = 1000; ; life *= 2) {
    const expiry = Date.now() + life;
    const made = make(new Date(expiry).toISOString());
    await made.catch(() => {});
    if (Date.now() >= expiry) continue;
    await sleep(expiry - Date.now() + 20);
    return made;
  }
}
