import { z } from 'zod';

/** A job for a chat model. Its input travels apart from the instructions, as JSON, so user text stays data. */
export interface Task<T> {
  system: string;
  schema: Record<string, unknown>;
  reply: z.ZodType<T>;
}

/**
 * The schema sent is that of the parsed reply, in which every field is required, as strict modes demand.
 * It is in the instructions too, since not every server enforces it or shows it to the model.
 */
export function defineTask<T>(instructions: string, reply: z.ZodType<T>): Task<T> {
  const { $schema: _, ...schema } = z.toJSONSchema(reply, {
    override: ({ jsonSchema }) => {
      delete jsonSchema.default;
    },
  });
  const system = `${instructions}\n\nReply with one JSON object and nothing else, in this schema:\n${JSON.stringify(schema)}`;
  return { system, schema, reply };
}
