import { type LogHead, logLines, placeOutside, readHead } from '@vayl/db';
import { LogCheck, type LogVerdict, type TreeHead } from '@vayl/ledger';
import type { Call } from '../pipeline/call.ts';
import { sealNow } from '../sweeps/sealing.ts';

/** Checking a page holds up the event loop, so it is kept small. */
const PAGE = 256;

/** Checks every entry of the tenant's log. Each page is a transaction of its own, so that other calls go on. */
export async function verifyLog(call: Call, earlier?: TreeHead): Promise<{ verdict: LogVerdict; head: LogHead }> {
  const { purgedBefore } = await call.read(readHead);
  const sealable = await sealNow(call.services, call.tenant);
  const { head, size, stray } = await call.read(async (tx) => {
    const head = await readHead(tx);
    const size = head.checkpoint?.size ?? 0;
    return { head, size, stray: head.checkpoint ? await placeOutside(tx, size) : null };
  });

  const check = new LogCheck(earlier);
  for (let start = 0, holds = true; holds && start < size; start += PAGE) {
    const page = await call.read((tx) => logLines(tx, start, Math.min(start + PAGE, size)));
    holds = page.every((line) => check.add(line) && (!line.altered || check.fail(line.seq, 'the entry was edited')));
  }
  if (stray !== null) check.fail(stray, 'an entry claims a place that the signed checkpoint does not cover');
  if (!sealable && head.checkpoint) check.fail(size, 'the stored tree was altered, so new entries cannot be sealed');
  const verdict = check.finish(head.checkpoint);

  // A purge between two pages looks like entries gone missing.
  const purgedMeanwhile = !verdict.intact && (await call.read(readHead)).purgedBefore !== purgedBefore;
  return purgedMeanwhile ? verifyLog(call, earlier) : { verdict, head };
}
