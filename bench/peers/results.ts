import type { RowName } from './rows.ts';
import type { Timed } from './time-row.ts';

export interface Cell {
  contender: string;
  size: number;
  row: RowName;
  clients: number;
}

export interface Figures extends Timed {
  /** The server's resident memory after the row, without Postgres. */
  megabytes: number;
  fillSeconds: number;
}

/** A cell has figures, or the reason why not. */
export type Result = Cell & { figures?: Figures; missing?: string };

export interface Run {
  /** The date, commit, hardware and versions. */
  setting: string;
  results: Result[];
}

/** The results of several runs, where a later one replaces an earlier one for the same cell. */
export function merge(runs: Run[]): Result[] {
  const all = runs.flatMap(({ results }) => results);
  return [...new Map(all.map((one) => [[one.contender, one.size, one.row, one.clients].join(), one])).values()];
}
