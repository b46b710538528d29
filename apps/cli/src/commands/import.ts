import { open, stat } from 'node:fs/promises';
import { DEFAULT_USER } from '@vayl/runtime';
import {
  BadFile,
  checkNames,
  type DateOrder,
  type Format,
  formatOf,
  type Imported,
  importEntries,
  isTenantFile,
  restoreFromFile,
  type Survey,
  surveyFile,
} from '@vayl/runtime/transfer';
import { withRuntime } from '../open-runtime.ts';
import { withProgressBar } from '../progress-bar.ts';
import { readSettings } from '../settings/index.ts';
import { tenantNamed } from '../tenant-named.ts';

interface Options {
  tenant?: string;
  user?: string;
  source?: string;
  format?: Format;
  dateOrder?: DateOrder;
  verbatim?: boolean;
  dryRun?: boolean;
}

export async function importFile(path: string, options: Options): Promise<void> {
  checkNames(options);
  try {
    await checkReadable(path);
    await ((await isTenantFile(path)) ? restore : merge)(path, options);
  } catch (error) {
    throw error instanceof BadFile ? new Error(`${path} was refused: ${error.message}`) : error;
  }
}

async function checkReadable(path: string): Promise<void> {
  if (!(await stat(path)).isFile()) throw new BadFile(null, 'it is not a regular file, and it has to be read twice.');
  const file = await open(path);
  const { buffer } = await file.read({ length: 16 }).finally(() => file.close());
  if (buffer.includes('SQLite format')) {
    throw new BadFile(
      null,
      "it is a SQLite database. Save what Vayl's export_memory gives for each user, and import that.",
    );
  }
}

async function restore(path: string, { tenant, dryRun, ...others }: Options): Promise<void> {
  if (Object.keys(others).length > 0) throw new Error('a tenant is restored whole: only --tenant and --dry-run apply.');
  const { tenant: name, counts } = await withRuntime(readSettings(), ({ db }) =>
    withProgressBar('rows', (progress) => restoreFromFile(db, path, { tenant, dryRun, progress })),
  );
  const held = ['spaces', 'facts', 'messages', 'principals'].map((table) => `${counts[table] ?? 0} ${table}`);
  console.log(`${dryRun ? 'Would restore' : 'Restored'} the tenant '${name}': ${held.join(', ')}.`);
}

async function merge(path: string, given: Options): Promise<void> {
  const settings = readSettings();
  const options = { ...given, format: given.format ?? (await formatOf(path)) };
  const survey = await surveyFile(path, options);
  if (options.dryRun) {
    console.log([`Would import ${survey.entries} entries. Nothing was stored.`, ...remarksOn(survey)].join('\n'));
    return;
  }
  const defaultUser = settings.local.defaultUser ?? DEFAULT_USER;
  const imported = await withRuntime(settings, async (runtime) => {
    const tenant = await tenantNamed(runtime.db, options.tenant);
    return withProgressBar('entries', (progress) =>
      importEntries(runtime, tenant, path, survey, { ...options, defaultUser, progress }),
    ).catch((error: Error) => {
      throw new Error(`the import stopped: ${error.message}\nWhat was stored stays. Run it again to continue.`);
    });
  });
  console.log([...outcomeOf(imported, survey), ...remarksOn(survey)].join('\n'));
}

function outcomeOf({ stored, actions, masked }: Imported, { entries }: Survey): string[] {
  const counts = Object.entries(actions).map(([action, count]) => `${count} ${action}`);
  const lines = [`Imported ${stored} entries${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`];
  if (stored < entries) lines.push(`${entries - stored} had been imported before.`);
  if (actions.FLAG) lines.push(`${actions.FLAG} change(s) wait for approval: see pending_changes.`);
  if (masked > 0) lines.push(`Masked ${masked} secret(s) on the way in.`);
  return lines;
}

function remarksOn({ proposals, kept }: Survey): string[] {
  return [
    ...(proposals > 0 ? [`Left out ${proposals} change(s) that were waiting or rejected at the source.`] : []),
    ...(kept.length > 0 ? [`Other fields are kept as metadata: ${kept.join(', ')}.`] : []),
  ];
}
