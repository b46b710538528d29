import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

// Generates the next migration from the schema, then adds what Drizzle cannot express.

const before = new Set(readdirSync('drizzle'));
execFileSync('drizzle-kit', ['generate', ...process.argv.slice(2)], { stdio: 'inherit' });

for (const name of readdirSync('drizzle').filter((file) => file.endsWith('.sql') && !before.has(file))) {
  const sql = readFileSync(`drizzle/${name}`, 'utf8')
    // The migrator makes the schema, since it keeps its own record there.
    .replace('CREATE SCHEMA "vayl";\n--> statement-breakpoint\n', '')
    // Unless it is forced, row-level security does not bind the tables' owner.
    .replaceAll('ENABLE ROW LEVEL SECURITY', 'ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY')
    // Keeps a long vector in its row, where the default would move it out.
    .replace(
      /CREATE TABLE "vayl"\."vectors"[^;]*;/,
      '$&\nALTER TABLE "vayl"."vectors" ALTER "embedding" SET STORAGE MAIN;',
    );
  writeFileSync(`drizzle/${name}`, sql);
}
