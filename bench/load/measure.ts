export interface Timing {
  count: number;
  perSecond: number;
  /** In milliseconds. */
  p50: number;
  p99: number;
}

export interface Load {
  clients: number;
  /** It stops at whichever bound comes first. */
  seconds: number;
  most: number;
}

/** Each call gives the next operation, or undefined when there are no more. Only the operation is timed, and it must throw on a wrong reply. */
export type NextOperation = () => Promise<(() => Promise<unknown>) | undefined> | (() => Promise<unknown>) | undefined;

/** Runs closed-loop clients: each starts its next operation when its last one has been answered. */
export async function measure(next: NextOperation, { clients, seconds, most }: Load): Promise<Timing> {
  const times: number[] = [];
  const started = performance.now();
  let begun = 0;
  const client = async (): Promise<void> => {
    while (begun++ < most && performance.now() - started < seconds * 1000) {
      const operation = await next();
      if (!operation) return;
      const from = performance.now();
      await operation();
      times.push(performance.now() - from);
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  return timingOf(times, (performance.now() - started) / 1000);
}

/** Sums up operations that took `times` milliseconds each and `elapsed` seconds together. */
export function timingOf(times: number[], elapsed: number): Timing {
  times.sort((a, b) => a - b);
  const quantile = (share: number): number => times[Math.ceil(share * times.length) - 1] ?? Number.NaN;
  return { count: times.length, perSecond: times.length / elapsed, p50: quantile(0.5), p99: quantile(0.99) };
}

export function threeDigits(value: number): string {
  return value.toLocaleString('en-US', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}
