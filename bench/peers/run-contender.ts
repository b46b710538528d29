import type { Contender, Running } from './contender.ts';
import { fillWithin, OverBudget, settle } from './fill.ts';
import type { Model } from './model/start.ts';
import { residentMegabytes } from './processes.ts';
import type { Cell, Result } from './results.ts';
import { type RowName, rowsOf } from './rows.ts';
import { type Stage, timeRow, warmUp } from './time-row.ts';
import { type Place, withServer } from './with-server.ts';

export interface Plan extends Place {
  sizes: number[];
  rows: RowName[];
  clients: number[];
  seconds: number;
  fillSeconds: number;
}

const SPACE = 'main';
/** The `get` row reads this many facts in turn: a page that every contender can list. */
const LISTED = 100;
const SMALL = 100;

/** A long message keeps both ends, since a Python traceback gives its reason last. */
function reasonOf(error: unknown): string {
  const text = (error as Error).message.replace(/\s+/g, ' ').trim();
  return text.length > 400 ? `${text.slice(0, 100)} … ${text.slice(-300)}` : text;
}

function stageOf(server: Running, model: Model, size: number, prefix: string): Stage {
  let [turn, spaces] = [0, 0];
  return {
    size,
    space: SPACE,
    usage: model.usage,
    nextTurn: () => turn++,
    async newSpace() {
      const space = `${prefix}-${spaces++}`;
      await fillWithin(server, space, size, Infinity);
      return space;
    },
    finds: async (space, { question, value }) => (await server.recall?.(space, question))?.includes(value) ?? false,
  };
}

/** Reports each of a contender's cells as it is measured, or as it turns out that it cannot be. */
export async function runContender(contender: Contender, plan: Plan, report: (result: Result) => void): Promise<void> {
  const rows = plan.rows.filter((row) => ({ ours: true, peer: row !== 'check', floor: row === 'get' })[contender.side]);
  if (rows.length === 0) return;
  let tooSlow: string | undefined;
  for (const size of plan.sizes) {
    const cells: Cell[] = rows.flatMap((row) =>
      plan.clients.map((clients) => ({ contender: contender.name, size, row, clients })),
    );
    const waiting = new Set(cells);
    const timeCells = async (server: Running, model: Model, database: string): Promise<void> => {
      const fillSeconds = await fillWithin(server, SPACE, size, contender.unhurried ? Infinity : plan.fillSeconds);
      await settle(database);
      const listed = await server.list(SPACE, LISTED);
      if (listed.length < Math.min(size, LISTED))
        throw new Error(`it listed only ${listed.length} facts after the fill`);
      for (const name of rows) {
        const [row, stage] = [rowsOf(server, size, listed)[name], stageOf(server, model, size, name)];
        // Writes warm up on small spaces, which leaves this one its size. A failure shows again in the cells.
        const small = row?.writes && rowsOf(server, SMALL, [])[name];
        if (small) await warmUp(small, stageOf(server, model, SMALL, `warm-${name}`), plan.seconds).catch(() => {});
        else if (row) await warmUp(row, stage, plan.seconds).catch(() => {});
        for (const cell of cells.filter((one) => one.row === name)) {
          try {
            if (!row) throw new Error('it has no such operation');
            const timed = await timeRow(row, stage, cell.clients, plan.seconds);
            report({ ...cell, figures: { ...timed, fillSeconds, megabytes: await residentMegabytes(server.pid) } });
          } catch (error) {
            report({ ...cell, missing: reasonOf(error) });
          }
          waiting.delete(cell);
        }
      }
    };
    try {
      if (tooSlow) throw new OverBudget(tooSlow);
      await withServer(contender, plan, timeCells);
    } catch (error) {
      if (error instanceof OverBudget) tooSlow = error.message;
      if (waiting.size === 0) throw error;
      for (const cell of waiting) report({ ...cell, missing: reasonOf(error) });
    }
  }
}
