/// <reference path="./pg-utils.d.ts" />
import pg from 'pg';
import { prepareValue } from 'pg/lib/utils.js';
import { serialize } from 'pg-protocol';

/** A statement as Drizzle hands it to a driver. One with a name is parsed and described once on each connection. */
export interface Query {
  text: string;
  name?: string | undefined;
  rowMode?: 'array';
  types?: pg.CustomTypesConfig;
  /** Told of an error that came before this statement had its turn. */
  onSkipped?(error: unknown): void;
}

export interface Outcome {
  command: string;
  rowCount: number | null;
  rows: unknown[];
}

interface Column {
  name: string;
  parse(text: string): unknown;
}

interface Step extends Outcome {
  query: Query;
  values: unknown[];
  columns?: Column[] | undefined;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

export interface Batcher {
  query(query: Query, values?: unknown[]): Promise<Outcome>;
  /** Calls back just before the statements gathered so far are sent. */
  beforeSending(callback: () => void): void;
  /** Whether every statement has been answered. */
  idle(): boolean;
}

/**
 * Sends the statements of one turn of the event loop as one batch. pg alone would end each with a Sync, which Postgres
 * answers with a write of its own. When one statement fails, the rest are skipped and reject with its error.
 */
export function createBatcher(client: pg.ClientBase): Batcher {
  const described = new Map<string, Column[]>();
  let steps: Step[] = [];
  let callbacks: (() => void)[] = [];
  let busy = false;

  function send(): void {
    for (const callback of callbacks) callback();
    client.query(new Batch(steps, described, sendNext));
    steps = [];
    callbacks = [];
  }

  function sendNext(): void {
    busy = steps.length > 0;
    if (busy) setImmediate(send);
  }

  return {
    query: (query, values = []) =>
      new Promise((resolve, reject) => {
        steps.push({ query, values: values.map(toParameter), resolve, reject, command: '', rowCount: null, rows: [] });
        if (!busy) sendNext();
      }),
    beforeSending: (callback) => void callbacks.push(callback),
    idle: () => !busy,
  };
}

/** pg would quote and escape each number of a list of ids. */
const toParameter = (value: unknown): unknown =>
  Array.isArray(value) && value.every(Number.isInteger) ? `{${value.join()}}` : prepareValue(value);

/** The methods are those that pg calls on a custom query. */
class Batch implements pg.Submittable {
  readonly #steps: Step[];
  readonly #described: Map<string, Column[]>;
  readonly #ended: () => void;
  #answered = 0;

  constructor(steps: Step[], described: Map<string, Column[]>, ended: () => void) {
    this.#steps = steps;
    this.#described = described;
    this.#ended = ended;
  }

  get #step(): Step {
    return this.#steps[this.#answered] as Step;
  }

  submit({ stream }: pg.Connection): void {
    const messages: Buffer[] = [];
    const parsed = new Set<string>();
    for (const step of this.#steps) {
      const { text, name = '' } = step.query;
      step.columns = this.#described.get(name);
      if (!step.columns && !parsed.has(name)) {
        // An earlier batch may have parsed it and then failed.
        if (name) messages.push(serialize.close({ type: 'S', name }));
        messages.push(serialize.parse({ name, text }));
        if (name) parsed.add(name);
      }
      messages.push(serialize.bind({ statement: name, values: step.values }));
      if (!step.columns) messages.push(serialize.describe({ type: 'P' }));
      messages.push(serialize.execute());
    }
    messages.push(serialize.sync());
    if (stream.writable) stream.write(Buffer.concat(messages));
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    const { types = pg.types } = this.#step.query;
    this.#step.columns = fields.map(({ name, dataTypeID }) => ({ name, parse: types.getTypeParser(dataTypeID) }));
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const { query, columns = [], rows } = this.#step;
    const values = fields.map((text, at) => (text === null ? null : columns[at]?.parse(text)));
    rows.push(query.rowMode ? values : Object.fromEntries(columns.map(({ name }, at) => [name, values[at]])));
  }

  handleCommandComplete({ text }: { text: string }): void {
    const step = this.#step;
    const words = text.split(' ');
    const count = Number(words.at(-1));
    step.command = words[0] ?? '';
    step.rowCount = Number.isNaN(count) ? null : count;
    if (step.query.name) this.#described.set(step.query.name, step.columns ?? []);
    this.#answered++;
  }

  handleReadyForQuery(): void {
    this.#ended();
    for (const step of this.#steps) step.resolve(step);
  }

  handleError(error: unknown): void {
    this.#ended();
    for (const { query } of this.#steps.slice(this.#answered + 1)) query.onSkipped?.(error);
    let begun = false;
    for (const step of this.#steps) {
      // Outside a transaction, the failure has undone what was answered before it.
      begun ||= step.command === 'BEGIN';
      if (step.command === 'COMMIT' || (begun && step.command !== '')) step.resolve(step);
      else step.reject(error);
    }
  }
}
