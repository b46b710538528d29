import { Argument, type Command } from 'commander';

/** Each command is loaded only when it runs, so that help and the stdio handshake are immediate. */
export function addCommands(program: Command): void {
  program
    .command('serve')
    .description('serve MCP and REST over HTTP (also: vayl-server)')
    .action(async () => (await import('./serve.ts')).serve());

  program
    .command('mcp')
    .description('serve MCP over stdio, as the local admin (also: vayl-mcp)')
    .action(async () => (await import('./mcp.ts')).mcp());

  program
    .command('call')
    .description('run one tool as the local admin')
    .argument('<tool>', 'such as remember, recall or create_principal')
    .argument('[json]', 'its arguments as a JSON object, or - to read them from standard input', '{}')
    .option('--json', 'print the data instead of the text')
    .action(async (tool, json, options) => (await import('./call.ts')).call(tool, json, options));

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
