import type { Session } from './session.ts';

const CHECK_EVERY_MS = 100;
const SURVEY_AFTER_WAL_BYTES = 32 * 1024;
const CHECKPOINT_AFTER_WAL_BYTES = 32 * 1024 * 1024;

/** Autovacuum's rules, and one more: a kill loses the counters, so a table that outgrew its statistics is due too. */
const DUE = `
  select format(case when needs_vacuum then 'VACUUM (ANALYZE) %s' else 'ANALYZE %s' end, oid::regclass)
  from (
    select oid,
      pg_stat_get_dead_tuples(oid) > 200 + 0.2 * reltuples
        or pg_stat_get_ins_since_vacuum(oid) > 1000 + 0.2 * reltuples
        or pg_relation_size(oid) / 8192 > 16 + 1.5 * relpages as needs_vacuum,
      pg_stat_get_mod_since_analyze(oid) > 50 + 0.2 * reltuples as needs_analyze
    from pg_class
    where relkind = 'r' and relpersistence <> 't' and (oid >= 16384 or relname = 'pg_statistic')
  ) tables
  where needs_vacuum or needs_analyze`;

/**
 * Does the work of autovacuum and the checkpointer, which PGlite lacks. Call the result between transactions.
 * Each call runs at most one job, so that clients get their turns in between.
 */
export function createMaintenance(session: Session): () => void {
  const walPosition = () => Number(session.column(`select pg_current_wal_insert_lsn() - '0/0'`)[0]);
  let checkpointed = walPosition();
  let surveyed = 0;
  let checkedAt = performance.now();
  const jobs: string[] = [];

  function plan(): void {
    const position = walPosition();
    if (position - surveyed > SURVEY_AFTER_WAL_BYTES) {
      surveyed = position;
      session.column('select pg_stat_force_next_flush()');
      jobs.push(...session.column(DUE));
    }
    if (position - checkpointed > CHECKPOINT_AFTER_WAL_BYTES) {
      checkpointed = position;
      jobs.push('CHECKPOINT');
    }
  }

  return () => {
    if (jobs.length === 0 && performance.now() - checkedAt > CHECK_EVERY_MS) {
      plan();
      checkedAt = performance.now();
    }
    const job = jobs.shift();
    if (job) session.column(job);
  };
}
