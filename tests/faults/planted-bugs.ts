import { asAdministrator } from '../support/sql.ts';
import { check } from './checker.ts';
import { createClient, createTenants } from './client.ts';
import type { Deployment } from './deployment.ts';
import type { Journal, Violation } from './journal.ts';
import type { Random } from './random.ts';

/** Each makes the database silently skip some of what it is told to do, and must be reported under its rule. */
const BUGS: { rule: Violation['rule']; skip: string; table: string; when: string }[] = [
  { rule: 'lost write', skip: 'insert', table: 'facts', when: 'true' },
  { rule: 'half write', skip: 'insert', table: 'facts', when: 'new.id % 2 = 0' },
  { rule: 'erased but present', skip: 'delete', table: 'facts', when: 'true' },
  { rule: 'approval', skip: 'update', table: 'facts', when: "old.status = 'FLAGGED_CONFLICT'" },
  { rule: 'slot', skip: 'insert', table: 'facts', when: "new.replaces <> '{}'" },
  { rule: 'audit', skip: 'insert', table: 'audit', when: "new.action = 'remember'" },
];

/** Plants each bug in turn under a tenant of its own. Resolves to the rules, and whether the checker reported each. */
export async function plantBugs(deployment: Deployment, random: Random): Promise<{ rule: string; caught: boolean }[]> {
  const execute = (statements: string) => asAdministrator(deployment.env, (sql) => sql(statements));
  await execute("create function skip() returns trigger language plpgsql as 'begin return null; end'");

  const results = [];
  for (const [index, { rule, skip, table, when }] of BUGS.entries()) {
    const space = { tenant: `planted${index}`, user: 'user' };
    const keys = await createTenants(deployment, [space.tenant]);
    const journal: Journal = { operations: [], violations: [] };
    const client = createClient(deployment, keys, journal, random);

    await execute(
      `create trigger bug before ${skip} on vayl.${table} for each row when (${when}) execute function skip()`,
    );
    for (const step of [client.write, client.write, client.proposeAndApprove, client.proposeAndApprove])
      await step(space);
    await client.eraseSubject(space);
    await execute(`drop trigger bug on vayl.${table}`);

    const { violations } = await check(deployment, keys, journal.operations);
    results.push({ rule, caught: violations.some((violation) => violation.rule === rule) });
  }
  return results;
}
