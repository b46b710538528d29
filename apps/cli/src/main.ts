import { Command } from 'commander';
import { addCommands } from './commands/index.ts';
import { version } from './installation.ts';

/** `command` is given by the executables that stand for one, such as `vayl-server`. */
export async function main(command?: string): Promise<void> {
  const program = new Command('vayl').description('Memory for AI agents that stays true.').version(version);
  addCommands(program.showHelpAfterError());
  try {
    await program.parseAsync([...(command ? [command] : []), ...process.argv.slice(2)], { from: 'user' });
  } catch (error) {
    console.error(`vayl: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}
