import type { z } from 'zod';
import type { Capability } from './access/roles.ts';
import { type JsonSchema, toPlainSchema } from './arguments/json-schema.ts';
import type { Call } from './pipeline/call.ts';
import type { Outcome } from './refusal.ts';

interface Definition<Input extends z.ZodObject, Data> {
  name: string;
  title: string;
  description: string;
  set: 'memory' | 'workspace' | 'admin';
  capability: Capability;
  /** `write` loses nothing; `destructive` cannot be undone. */
  effect: 'read' | 'write' | 'destructive';
  /** Whether it may talk to a model or an embedder. */
  openWorld?: boolean;
  input: Input;
  /** The pipeline has already parsed, authorised and masked the arguments. Throws a `Refusal` to refuse. */
  run(call: Call, args: z.output<Input>): Promise<Data>;
  /** The text for a model. */
  render(data: Data, args: z.output<Input>): string;
}

/** Every interface to the product derives from these objects. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Data = unknown> extends Definition<Input, Data> {
  /** The advertised JSON Schema of the arguments. */
  readonly schema: JsonSchema;
}

export function defineTool<const Name extends string, Input extends z.ZodObject, Data>(
  definition: Definition<Input, Data> & { name: Name },
): Tool<Input, Data> & { name: Name } {
  let schema: JsonSchema | undefined;
  return {
    ...definition,
    get schema() {
      schema ??= toPlainSchema(definition.input);
      return schema;
    },
  };
}

export interface ToolResult {
  outcome: Outcome;
  text: string;
  /** Null unless the outcome is `ok`. */
  data: unknown;
  /** The arguments did not parse. */
  unparsed?: true;
  /** In seconds. */
  retryAfter?: number;
  /** It failed because the database or a model could not be used, not through a fault of our own. */
  unavailable?: true;
}
