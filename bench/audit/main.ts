// How fast a long audit log is sealed, and how much memory verifying it takes. Linux only: it reads /proc.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { appendFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { appendAudit, DEFAULT_TENANT, findOrCreateTenant, sealEntries } from '@vayl/db';
import { type Environment, executable } from '../../tests/support/commands.ts';
import { type RestClient, restClient } from '../../tests/support/rest.ts';
import { startServer } from '../../tests/support/server.ts';
import { startPostgres } from '../../tests/support/services.ts';
import { newStore } from '../../tests/support/store.ts';
import { openDirectly } from '../load/direct.ts';

const ENTRIES = Number(process.argv[2] ?? 1_000_000);
const BATCH = 1000;

/** Appends and seals entries like those of a recall, with the product's own code. */
async function fill(env: Environment): Promise<void> {
  const db = await openDirectly(env);
  let sealing = 0;
  for (let done = 0; done < ENTRIES; done += BATCH) {
    const tenant = await findOrCreateTenant(db, DEFAULT_TENANT);
    const events = Array.from({ length: BATCH }, (_, n) => ({
      at: tenant.now,
      action: 'recall',
      outcome: 'ok',
      principal: 'bench',
      user: tenant.keys.uuid('user', `${n}`),
      space: tenant.keys.uuid('space', `${n}`),
      detail: { facts: [done, done + n, n] },
    }));
    await db.write(tenant, async (tx) => appendAudit(tx, events));
    const started = performance.now();
    await db.write(tenant, sealEntries);
    sealing += performance.now() - started;
  }
  await db.close();
  console.log(`sealing: ${((sealing / ENTRIES) * 1000).toFixed(0)} µs an entry, database included`);
}

async function megabytes(pid: number, field: 'VmRSS' | 'VmHWM'): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1] ?? 0) / 1024;
}

/** Reports how far the process's resident memory peaked above where it stood when idle. */
async function measure(name: string, pid: number, work: () => Promise<string>): Promise<void> {
  await sleep(3000);
  const idle = await megabytes(pid, 'VmRSS');
  // Resets the kernel's high-water mark, so that start-up does not count.
  await writeFile(`/proc/${pid}/clear_refs`, '5');
  let peak = idle;
  const sample = async (): Promise<void> => {
    peak = Math.max(await megabytes(pid, 'VmHWM'), peak);
  };
  const sampling = setInterval(sample, 50);
  const started = performance.now();
  const [verdict] = (await work().finally(() => clearInterval(sampling))).split('\n');
  const seconds = ((performance.now() - started) / 1000).toFixed(0);
  await sample();
  console.log(`${name}: ${(peak - idle).toFixed(0)} MB over ${idle.toFixed(0)} MB idle, ${seconds} s. ${verdict}`);
}

async function exportLog(client: RestClient, file: string): Promise<void> {
  for (let cursor: string | null = '0'; cursor !== null;) {
    const page: { text: string; data: { next_cursor: string | null } } = await client.call('export_audit_log', {
      cursor,
    });
    await appendFile(file, `${page.text}\n`);
    cursor = page.data.next_cursor;
  }
}

async function verifyOffline(file: string, key: string): Promise<void> {
  const child = spawn(process.execPath, [executable('vayl'), 'verify', '-', '--key', key]);
  await once(child, 'spawn');
  await measure('vayl verify', child.pid ?? 0, () => {
    createReadStream(file).pipe(child.stdin);
    return text(child.stdout);
  });
}

const postgres = await startPostgres();
const folder = await mkdtemp(join(tmpdir(), 'vayl-bench-'));
try {
  const { env } = await newStore(postgres.url);
  await fill(env);
  const server = await startServer(env);
  try {
    const client = restClient(server.url, server.key);
    const { public_key } = await client.data('export_public_key');
    await measure('verify_audit', server.pid, () => client.text('verify_audit'));
    await exportLog(client, join(folder, 'log'));
    await verifyOffline(join(folder, 'log'), public_key);
  } finally {
    await server.stop();
  }
} finally {
  await postgres.stop();
  await rm(folder, { recursive: true });
}
