import { measure, type Timing, timingOf } from '../load/measure.ts';
import type { SampleFact } from '../load/sample-facts.ts';
import type { Counts } from './model/start.ts';
import { perform, type Row } from './rows.ts';

export interface Timed extends Timing {
  /** Replies that failed or were wrong. They take time and count for nothing. */
  wrong: number;
  firstWrong?: string;
  /** For each operation sent. */
  model: Counts;
}

/** A filled server, as one row sees it. */
export interface Stage {
  size: number;
  /** The space that holds `size` facts. */
  space: string;
  /** Fills another, and resolves to its name. */
  newSpace(): Promise<string>;
  nextTurn(): number;
  usage(): Promise<Counts>;
  /** Whether recall finds a fact. */
  finds(space: string, fact: SampleFact): Promise<boolean>;
}

/** A row may add this share to a large space, and its warm-up a quarter as much. */
const GROWTH = 0.04;
/** A space too small for that takes this many writes, three for each of 16 clients, and is then replaced. */
const ROUND = 48;
const WARMING_CLIENTS = 8;
const READ_BACK = 5;
const COUNTS = ['chatCalls', 'chatTokens', 'embedCalls', 'embedTokens'] as const;

async function timeRounds(row: Row, stage: Stage, clients: number, seconds: number, growth: number): Promise<Timed> {
  const replaces = row.writes && stage.size * GROWTH < ROUND;
  const most = replaces ? ROUND : row.writes ? Math.floor(stage.size * growth) : Infinity;
  const model: Counts = { chatCalls: 0, chatTokens: 0, embedCalls: 0, embedTokens: 0 };
  const times: number[] = [];
  const errors: string[] = [];
  // Filling is not timed, but it must not make the row last for ever.
  const deadline = performance.now() + 2 * seconds * 1000;
  let elapsed = 0;
  do {
    const space = replaces ? await stage.newSpace() : stage.space;
    const next = () => {
      const operation = row.operation(space, stage.nextTurn());
      if (!operation) return undefined;
      return () => {
        const from = performance.now();
        return perform(operation).then(
          () => times.push(performance.now() - from),
          (error: Error) => errors.push(error.message),
        );
      };
    };
    const before = await stage.usage();
    const round = await measure(next, { clients, seconds: seconds - elapsed, most });
    const after = await stage.usage();
    if (round.count === 0) break;
    elapsed += round.count / round.perSecond;
    for (const name of COUNTS) model[name] += after[name] - before[name];
  } while (replaces && elapsed < seconds * 0.8 && performance.now() < deadline);
  for (const name of COUNTS) model[name] /= times.length + errors.length;
  return { ...timingOf(times, elapsed), wrong: errors.length, firstWrong: errors[0], model };
}

/** A reply can claim a write that was never stored. A search may also miss, so one find is enough. */
async function readBack(row: Row, stage: Stage): Promise<void> {
  for (let tries = 0; tries < READ_BACK; tries++) {
    const operation = row.operation(stage.space, stage.nextTurn());
    if (!operation?.fact) return;
    await perform(operation);
    if (await stage.finds(stage.space, operation.fact)) return;
  }
  throw new Error(`recall found none of ${READ_BACK} facts just written`);
}

/** Runs a row untimed, so that a server with a compiler is timed as it is after its first seconds. */
export async function warmUp(row: Row, stage: Stage, seconds: number): Promise<void> {
  await timeRounds(row, stage, WARMING_CLIENTS, seconds, GROWTH);
}

/** Fills the caches for a row, then times it. */
export async function timeRow(row: Row, stage: Stage, clients: number, seconds: number): Promise<Timed> {
  await timeRounds(row, stage, clients, seconds / 6, GROWTH / 4);
  const timed = await timeRounds(row, stage, clients, seconds, GROWTH);
  if (timed.count === 0) throw new Error(`no reply was right: ${timed.firstWrong}`);
  if (row.writes) await readBack(row, stage);
  return timed;
}
