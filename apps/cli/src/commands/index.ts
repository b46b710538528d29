import { Argument, type Command, Option } from 'commander';

const CONNECTION = [
  '--connection <file>',
  'use the settings that vayl connect saved, instead of the environment',
] as const;
const USER = ['--user <id>', "whose memory, instead of the project's own user_id"] as const;
const BUDGET = ['--budget <tokens>', 'the most that the facts may take (default: 2000)'] as const;

/** Each command is loaded only when it runs, so that help and the stdio handshake are immediate. */
export function addCommands(program: Command): void {
  program
    .command('serve')
    .description('serve MCP and REST over HTTP (also: vayl-server)')
    .action(async () => (await import('./serve.ts')).serve());

  program
    .command('mcp')
    .description('serve MCP over stdio, as the local admin (also: vayl-mcp)')
    .option(...CONNECTION)
    .action(async ({ connection }) =>
      connection
        ? (await import('../connect/serve-saved.ts')).serveSaved(connection)
        : (await import('./mcp.ts')).mcp(),
    );

  program
    .command('connect')
    .description("add Vayl to an MCP client; inside a repository, with that project's own space")
    .addArgument(
      new Argument('<client>').choices(['claude-code', 'claude-desktop', 'cursor', 'vscode', 'codex', 'gemini']),
    )
    .option('--url <url>', 'use this server instead of the local store, with the key in VAYL_API_KEY')
    .option(...USER)
    .option('--global', 'connect for every folder, not for this project')
    .option('--no-pin', "let the model name other users of the local store, such as a team's shared one")
    .option('--hook', 'hand the agent the current facts whenever a session starts')
    .option(...BUDGET)
    .option('--print', 'show what would be written, and write nothing')
    .action(async (client, options) => (await import('./connect.ts')).connect(client, options));

  program
    .command('context')
    .description("print this project's current facts, for an agent to start from")
    .option('--url <url>', 'ask this server instead of the local store, with the key in VAYL_API_KEY')
    .option(...USER)
    .option(...BUDGET)
    .option(...CONNECTION)
    .addOption(
      new Option('--format <format>', "plain, or a start-up hook's JSON")
        .choices(['text', 'hook', 'cursor'])
        .default('text'),
    )
    .action(async (options) => (await import('./context.ts')).context(options));

  program
    .command('doctor')
    .description('check the settings and all that they name, changing nothing')
    .action(async () => (await import('./doctor.ts')).doctor());

  program
    .command('call')
    .description('run one tool as the local admin')
    .argument('<tool>', 'such as remember, recall or create_principal')
    .argument('[json]', 'its arguments as a JSON object, or - to read them from standard input', '{}')
    .option('--json', 'print the data instead of the text')
    .action(async (tool, json, options) => (await import('./call.ts')).call(tool, json, options));

  program
    .command('export')
    .description("write a whole tenant, or one user's memory, to a file")
    .argument('<file>', 'a new file, such as backup.jsonl')
    .option('--tenant <name>', 'which tenant, if not the default one')
    .option('--user <id>', "only this user's memory, as readable JSON")
    .action(async (file, options) => (await import('./export.ts')).exportFile(file, options));

  program
    .command('import')
    .description('restore a tenant, or bring in memories from Vayl, Mem0, the MCP memory server, JSON, CSV or Markdown')
    .argument('<file>')
    .option('--tenant <name>', 'the tenant to import into, or the name to restore one under')
    .option('--user <id>', 'whose memory it becomes')
    .option('--source <name>', 'the source to give every fact')
    .addOption(new Option('--format <format>', 'if the name does not tell').choices(['json', 'csv', 'markdown']))
    .addOption(new Option('--date-order <order>', 'how to read 01/02/2024').choices(['dmy', 'mdy']))
    .option('--verbatim', 'keep each text as a note, without reading it for facts')
    .option('--dry-run', 'check the file and store nothing')
    .action(async (file, options) => (await import('./import.ts')).importFile(file, options));

  program
    .command('migrate')
    .description('bring the schema up to date, show its status, or print the pending SQL')
    .addArgument(new Argument('[action]').choices(['up', 'status', 'sql']).default('up'))
    .action(async (action) => (await import('./migrate.ts')).migrate(action));

  program
    .command('verify')
    .description('check a receipt, a checkpoint or an exported audit log, offline')
    .argument('<file>', 'what to check, or - for standard input')
    .requiredOption('--key <hex>', "the tenant's public key, from export_public_key")
    .option('--checkpoint <file>', 'an earlier checkpoint that the log must extend')
    .action(async (file, options) => (await import('./verify.ts')).verify(file, options));

  program
    .command('rotate-key')
    .description('change the master key, while servers run')
    .action(async () => (await import('./rotate-key.ts')).rotateKey());

  program
    .command('demo')
    .description('show a fact being replaced, on a throwaway store')
    .action(async () => (await import('./demo.ts')).demo());
}
