import { existsSync } from 'node:fs';
import { toolNamed } from '../call-locally.ts';
import { CLIENTS, type Client } from '../connect/clients.ts';
import { type Connection, connectionFile, given, isSecret, localConnection } from '../connect/connection.ts';
import { editedFiles } from '../connect/edits.ts';
import { writeWhole } from '../connect/files.ts';
import { type Plan, plan, type Wish } from '../connect/plan.ts';
import { findProject, keepOutOfGit, recordUser, shortName } from '../connect/project.ts';
import { apiKey, serverUrl } from '../connect/remote.ts';

interface Options {
  url?: string;
  user?: string;
  global?: boolean;
  pin: boolean;
  hook?: boolean;
  budget?: string;
  print?: boolean;
}

export function connect(name: keyof typeof CLIENTS, options: Options): void {
  const client: Client = CLIENTS[name];
  const project = options.global ? null : findProject(process.cwd());
  const user = options.user?.trim() ?? (process.env.VAYL_USER_ID?.trim() || project?.user);
  check(client, user, options);
  const reach = options.url === undefined ? localConnection(process.env) : remote(options.url);
  const space = project && user && (/^[a-z\d-]{1,40}$/.test(user) ? user : shortName(user));
  // A server holds calls to the user by a header instead.
  const pinned = user && options.pin && !reach.VAYL_URL;
  const wish: Wish = {
    client,
    project,
    // Where every project's servers stand in one list, each needs a name of its own.
    server: client.userLevelOnly && space ? `vayl-${space}` : 'vayl',
    connection: given({ ...reach, VAYL_USER_ID: user, VAYL_PIN_USER: pinned ? 'on' : undefined }),
    saveAs: space ? `${name}-${space}.json` : `${name}.json`,
    hook: options.hook ? (options.budget ? ['--budget', options.budget] : []) : null,
  };
  const planned = plan(wish);
  if (options.print) return void show(wish, planned);

  const files = editedFiles(planned.edits);
  if (project) recordUser(project, options.user?.trim() ?? project.user);
  write(wish, planned, files);
  console.log(['', ...summary(wish, planned)].join('\n'));
}

const remote = (url: string): Connection => given({ VAYL_URL: serverUrl(url), VAYL_API_KEY: process.env.VAYL_API_KEY });

function check(client: Client, user: string | undefined, { url, pin, hook, budget, print }: Options): void {
  if (hook && !client.hook) throw new Error(`${client.title} has no start-up hooks. Leave out --hook.`);
  if (budget && !hook) throw new Error('--budget is for the hook. Add --hook.');
  if (url && !pin) throw new Error('--no-pin is for the local store. On a server, connect with --global and no user.');
  if (user === '') throw new Error('--user must not be blank.');
  if (url && user && !/^[ !#%-~]+$/.test(user)) {
    throw new Error(
      'with --url the user travels in a header, so it must be ASCII, with no " or $. Choose one with --user.',
    );
  }
  if (url && !client.http && !print) apiKey(process.env);
  const parsed = toolNamed('get_context').input.safeParse({ user_id: user, budget: budget && Number(budget) });
  const [issue] = parsed.error?.issues ?? [];
  if (issue) throw new Error(`${issue.path[0] === 'budget' ? '--budget' : '--user'}: ${issue.message}.`);
}

/** Only our own part of each file: the rest may hold other servers' secrets. */
function show({ connection, saveAs }: Wish, { edits, saves }: Plan): void {
  for (const [file, text] of editedFiles(edits, () => '')) {
    console.error(`In ${file}:`);
    console.log(text);
  }
  if (!saves) return;
  const masked = Object.entries(connection).map(([name, value]) => [name, isSecret(name) ? '(hidden)' : value]);
  console.error(`In ${connectionFile(saveAs)}, which only you can read:`);
  console.error(JSON.stringify(Object.fromEntries(masked), null, 2));
}

function write({ project, connection, saveAs }: Wish, { saves }: Plan, files: Map<string, string | null>): void {
  // A hook from an earlier run must follow the server to its new store.
  if (saves || existsSync(connectionFile(saveAs))) {
    writeWhole(connectionFile(saveAs), `${JSON.stringify(connection, null, 2)}\n`);
    console.log(`Saved      ${connectionFile(saveAs)} (only you can read it)`);
  }
  for (const [file, text] of files) {
    if (text !== null) writeWhole(file, text);
    const ignored = project && keepOutOfGit(project, file) ? ' (added to .git/info/exclude)' : '';
    console.log(`${text === null ? 'Unchanged' : 'Wrote    '}  ${file}${ignored}`);
  }
}

function summary({ client, project, server, connection, hook }: Wish, { portable }: Plan): string[] {
  const { VAYL_URL: url, VAYL_DB: folder, VAYL_USER_ID: user = 'default', VAYL_API_KEY: key } = connection;
  const where = project && !client.userLevelOnly ? 'in this project' : 'everywhere';
  const needsKey = url && client.http && (!client.input || (hook && !key));
  return [
    `${client.title} has the server "${server}" ${where}, with the memory of "${user}" in ${url ?? folder ?? 'Postgres'}.`,
    project && user !== project.user && `Until now this project's space was "${project.user}".`,
    portable.length > 0 && 'A committed file gets no path of this machine, so vayl must be on the PATH.',
    needsKey && `Set VAYL_API_KEY in the environment that ${client.title} starts in.`,
    url &&
      /^http:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])(:|\/|$))/.test(url) &&
      'Over http, the key travels unencrypted.',
    client.next,
  ].filter((line) => typeof line === 'string');
}
