import type { FirstKey } from './first-key.ts';
import { shellWord } from './shell-word.ts';

/** What a server prints once it listens. The key itself goes only to a terminal, never to a log. */
export function welcome(url: string, first: FirstKey | null, terminal: boolean): string {
  const header = `"Authorization: Bearer ${first ? `$(cat ${shellWord(first.path)})` : '$VAYL_API_KEY'}"`;
  const key = first
    ? `Admin key: ${first.path}${first.key && terminal ? `\n  ${first.key}` : ''}`
    : `Issue a key, and put it in VAYL_API_KEY:\n  vayl call create_principal '{"name": "ops", "role": "admin"}'`;
  return `Vayl is listening on ${url}

${key}

Open the console:
  ${url}/console

Try it:
  curl ${url}/v1/tools/remember -H ${header} -H 'content-type: application/json' -d '{"text": "We use Redux for state"}'

Connect an MCP client to the day-to-day tools (/mcp has them all, erasure and key issuing included):
  claude mcp add --transport http vayl ${shellWord(`${url}/mcp?tools=core`)} --header ${header}
`;
}
