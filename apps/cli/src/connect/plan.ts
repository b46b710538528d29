import { shipped } from '../installation.ts';
import { shellWord } from '../shell-word.ts';
import type { Client, Entry } from './clients.ts';
import { type Connection, connectionFile, isSecret } from './connection.ts';
import type { Edit } from './edits.ts';
import { json } from './json-file.ts';
import { isTracked, type Project } from './project.ts';

export interface Wish {
  client: Client;
  project: Project | null;
  /** The server's name in the client. */
  server: string;
  connection: Connection;
  /** The name under which the connection is saved, if it has to be. */
  saveAs: string;
  /** The further arguments of `vayl context`, if a hook is wanted. */
  hook: string[] | null;
}

export interface Plan {
  edits: Edit[];
  /** Whether the edits refer to the saved connection. */
  saves: boolean;
  /** The committed files among them, which find `vayl` on the PATH. */
  portable: string[];
}

/** How to reach a server. An entry's other keys, such as a timeout, are the user's. */
const TRANSPORT = /^(type|command|args|env|url|httpUrl|headers|http_headers|bearer_token_env_var)$/;
const OUR_HOOK = / context --connection .+? --format /;

export function plan({ client, project, server, connection, saveAs, hook }: Wish): Plan {
  const { servers, lists, hooks } = client.places(project);
  const planned: Plan = { edits: [], saves: false, portable: [] };
  const committed = (file: string): boolean => project !== null && isTracked(project, file);

  /** A committed file is read on other machines, so it gets no path of this one. */
  function commandLine(file: string, command: string, saved: boolean): string[] {
    const portable = committed(file);
    if (portable) planned.portable.push(file);
    planned.saves ||= saved || portable;
    if (portable) return ['vayl', command, '--connection', saveAs];
    const program = [process.execPath, shipped('apps/cli/bin/vayl.js'), command];
    return saved ? [...program, '--connection', connectionFile(saveAs)] : program;
  }

  function entry(): Entry {
    const { VAYL_URL: url, VAYL_USER_ID: user } = connection;
    if (url && client.http) return client.http(`${url}/mcp`, user ? { 'X-Vayl-User': user } : {});
    // Clients take a dollar sign for the start of a variable.
    const plain = Object.entries(connection).every(([name, value]) => !isSecret(name) && !value.includes('$'));
    const [command, ...args] = commandLine(servers, 'mcp', !plain);
    return { ...client.stdio, command, args, ...(!args.includes('--connection') && { env: connection }) };
  }

  const ours = entry();
  const { format, input } = client;
  const merged = (old: unknown): Entry => ({
    ...ours,
    ...Object.fromEntries(Object.entries(old instanceof Object ? old : {}).filter(([key]) => !TRANSPORT.test(key))),
  });
  planned.edits.push(...lists.map((list) => ({ file: servers, format, path: [...list, server], value: merged })));
  if (input && connection.VAYL_URL) {
    const item = (old: unknown): boolean => (old as Entry | null)?.id === input.id;
    planned.edits.push({ file: servers, format, path: ['inputs'], item, value: (old) => old ?? input });
  }
  if (hook && hooks && client.hook) {
    const words = [...commandLine(hooks, 'context', true), '--format', client.hook.format, ...hook];
    planned.edits.push(...hookEdits(hooks, client.hook, words.map(shellWord).join(' ')));
  }
  return planned;
}

function hookEdits(file: string, { event, item, version }: NonNullable<Client['hook']>, command: string): Edit[] {
  // The user may have given our hook a timeout, or put others in its group.
  const renewed = (old: unknown): unknown =>
    JSON.parse(JSON.stringify(old), (key, value) => (key === 'command' && OUR_HOOK.test(value) ? command : value));
  return [
    ...(version ? [{ file, format: json, path: ['version'], value: (old: unknown) => old ?? version }] : []),
    {
      file,
      format: json,
      path: ['hooks', event],
      item: (old) => OUR_HOOK.test(JSON.stringify(old)),
      value: (old) => (old ? renewed(old) : item(command)),
    },
  ];
}
