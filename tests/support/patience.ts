/** For waiting on a condition. Only a hang takes this long, however slow the machine. */
export const PATIENTLY = { timeout: 120_000, interval: 50 };
