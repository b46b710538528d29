import type { ToolArguments, ToolData, ToolName } from './tool-types.ts';
import { type Connection, send } from './transport.ts';

export interface Reply<Name extends ToolName> {
  /** For a model or a person. */
  text: string;
  /** For a program. */
  data: ToolData<Name>;
}

export interface ToolListing {
  name: ToolName;
  title: string;
  description: string;
  set: 'memory' | 'workspace' | 'admin';
  effect: 'read' | 'write' | 'destructive';
  capability: string;
  inputSchema: { type: 'object'; properties?: Record<string, object>; required?: string[] };
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
}

export class Vayl {
  readonly #connection: Connection;
  #tools: Promise<ToolListing[]> | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /**
   * Rejects with a `VaylError` unless the outcome is ok. After a failure whose effect is unknown, only reads and
   * `remember` are tried again: the latter carries an idempotency key, so it is stored once.
   */
  async call<Name extends ToolName>(
    tool: Name,
    args: ToolArguments<Name>,
    { signal }: CallOptions = {},
  ): Promise<Reply<Name>> {
    const given: Record<string, unknown> = args;
    const keyed = tool === 'remember';
    const { result, data } = await send<{ result: string; data: ToolData<Name> }>(this.#connection, {
      path: `/v1/tools/${encodeURIComponent(tool)}`,
      body: keyed ? { ...given, idempotency_key: given.idempotency_key || newKey() } : given,
      signal,
      repeatable: () => keyed || this.#onlyReads(tool),
    });
    return { text: result, data };
  }

  /** Every tool that the server has. It is asked once. */
  tools(): Promise<ToolListing[]> {
    this.#tools ??= send<{ tools: ToolListing[] }>(this.#connection, {
      path: '/v1/tools',
      repeatable: () => true,
    }).then(
      ({ tools }) => tools,
      (error: unknown) => {
        this.#tools = undefined;
        throw error;
      },
    );
    return this.#tools;
  }

  async #onlyReads(tool: ToolName): Promise<boolean> {
    const tools = await this.tools().catch(() => []);
    return tools.some(({ name, effect }) => name === tool && effect === 'read');
  }
}

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
