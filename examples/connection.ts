import { type ToolArguments, type ToolName, Vayl } from '@vayl/client';

const { VAYL_URL: url = 'http://127.0.0.1:8080', VAYL_API_KEY: key } = process.env;
if (!key) throw new Error('Set VAYL_API_KEY to an admin key. `npm start` says where the first one is.');

export const vayl = new Vayl({ url, key });

/** A user that no earlier run has touched. */
export const newUser = (name: string): string => `example_${name}_${Date.now()}`;

/** Makes a call and prints its reply. */
export async function show<Name extends ToolName>(tool: Name, args: ToolArguments<Name>) {
  const reply = await vayl.call(tool, args);
  console.log(`\n> ${tool}\n${reply.text}`);
  return reply.data;
}
