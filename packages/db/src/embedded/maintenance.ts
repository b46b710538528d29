import type { Session } from './session.ts';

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
      oid >= 16384 and pg_stat_get_mod_since_analyze(oid) > 50 + 0.2 * reltuples as needs_analyze
    from pg_class
    -- Our own tables, whose ids start at 16384, and the catalogue that ANALYZE churns.
    where relkind = 'r' and relpersistence <> 't' and (oid >= 16384 or relname = 'pg_statistic')
  ) tables
  where needs_vacuum or needs_analyze`;

export interface Maintenance {
  /** Runs at most one job, so that clients get their turns in between. Returns whether more are waiting. */
  step(): boolean;
  /** Runs all that is due, so that a store used only by short-lived commands is looked after too. */
  finish(): void;
}

/** The work of autovacuum and the checkpointer, which PGlite lacks. Call it only between transactions. */
export function createMaintenance(session: Session): Maintenance {
  const walPosition = () => Number(session.column(`select pg_current_wal_insert_lsn() - '0/0'`)[0]);
  const opened = walPosition();
  let checkpointed = opened;
  let surveyed = 0;
  const jobs: string[] = [];

  function survey(): void {
    session.column('select pg_stat_force_next_flush()');
    jobs.push(...session.column(DUE));
  }

  function plan(): void {
    const position = walPosition();
    if (position - surveyed > SURVEY_AFTER_WAL_BYTES) {
      surveyed = position;
      survey();
    }
    if (position - checkpointed > CHECKPOINT_AFTER_WAL_BYTES) {
      checkpointed = position;
      jobs.push('CHECKPOINT');
    }
  }

  return {
    step() {
      if (jobs.length === 0) plan();
      const job = jobs.shift();
      if (job) session.column(job);
      return jobs.length > 0;
    },
    finish() {
      if (walPosition() === opened) return;
      jobs.length = 0;
      survey();
      for (const job of jobs) session.column(job);
    },
  };
}
