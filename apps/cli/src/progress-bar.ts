import type { Progress } from '@vayl/runtime/transfer';
import { SingleBar } from 'cli-progress';

/** Shows a bar on standard error while the work runs, if that is a terminal. */
export async function withProgressBar<T>(unit: string, work: (progress: Progress) => Promise<T>): Promise<T> {
  const bar = new SingleBar({
    format: `{bar} {percentage}%  {value}/{total} ${unit}  {eta_formatted} left`,
    clearOnComplete: true,
    // Otherwise it turns the terminal's wrapping off, and a kill would leave it so.
    linewrap: true,
  });
  try {
    return await work((done, total) => (bar.isActive ? bar.update(done) : bar.start(total, done)));
  } finally {
    bar.stop();
  }
}
