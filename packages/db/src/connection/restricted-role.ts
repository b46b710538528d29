import pg from 'pg';
import { SetupError, sqlState } from '../errors.ts';
import { exclusively } from './migrate.ts';

const ROLE = 'vayl_restricted';

interface Standing {
  login: string;
  bypasses: boolean;
  exists: boolean;
  /** Whether the restricted role can be assumed and can use every table. */
  ready: boolean;
}

/**
 * Row-level security does not bind a superuser or a BYPASSRLS role, so such a connection runs tenant transactions
 * as a role that it does bind. Resolves to that role, or null when the login role is bound already.
 */
export async function restrictedRole(client: pg.ClientBase, vectorSchema: string): Promise<string | null> {
  const before = await standing(client);
  if (!before.bypasses) return null;
  if (before.ready) return ROLE;
  const login = pg.escapeIdentifier(before.login);
  await exclusively(client, async () => {
    if (!(await standing(client)).exists) {
      // Roles belong to the cluster and the lock to one database, so another database may be creating it too.
      await client.query(
        `do $$ begin create role ${ROLE} nologin; exception when duplicate_object or unique_violation then null; end $$`,
      );
    }
    await client.query(`grant usage on schema vayl, ${vectorSchema} to ${ROLE};
      grant select, insert, update, delete on all tables in schema vayl to ${ROLE}`);
    if (!(await standing(client)).ready) await client.query(`grant ${ROLE} to ${login}`);
  }).catch((error: unknown) => {
    if (!sqlState(error)) throw error;
    throw new SetupError(
      `The role ${login} bypasses row-level security and cannot drop to a restricted role. An administrator must run: ALTER ROLE ${login} NOBYPASSRLS;`,
    );
  });
  return ROLE;
}

export async function standing(client: pg.ClientBase): Promise<Standing> {
  const { rows } = await client.query<Standing>(`
    select login.rolname as login, login.rolsuper or login.rolbypassrls as bypasses, restricted.oid is not null as exists,
      coalesce(pg_has_role(restricted.oid, 'usage') and (
        select bool_and(has_table_privilege(restricted.oid, oid, 'delete'))
        from pg_class where relnamespace = to_regnamespace('vayl') and relkind = 'r'
      ), false) as ready
    from pg_roles login left join pg_roles restricted on restricted.rolname = '${ROLE}'
    where login.rolname = current_user`);
  return rows[0] as Standing;
}
