import { setTimeout as sleep } from 'node:timers/promises';
import { type Reply, restClient } from '../support/rest.ts';
import type { Deployment } from './deployment.ts';
import { ERASABLE, GATED, type Journal, type Operation, type Space, SUBJECTS } from './journal.ts';
import type { Random } from './random.ts';

const PAUSE_AFTER_FAILURE_MS = 50;

type Written = { message_id: number; changes: { action: string; id: number }[] };

export type Client = ReturnType<typeof createClient>;

/** Sends each call to any replica that is up, and records what it was told. `keys` are by tenant. */
export function createClient(deployment: Deployment, keys: Map<string, string>, journal: Journal, random: Random) {
  async function send({ tenant, user }: Space, tool: string, args: object): Promise<Reply<Written> | null> {
    const client = restClient(await deployment.anyReplica(random), keys.get(tenant) ?? '');
    const reply = await client.call<Written>(tool, { user_id: user, ...args }).catch(() => null);
    if (reply?.status === 500) journal.violations.push({ rule: 'internal error', detail: `${tool}: ${reply.text}` });
    if (reply && reply.status < 500) return reply;
    await sleep(PAUSE_AFTER_FAILURE_MS);
    return null;
  }

  async function perform(what: Pick<Operation, 'kind' | 'value' | keyof Space>, tool: string, args: object, tries = 1) {
    const operation: Operation = { ...what, outcome: 'unknown', start: performance.now(), end: Infinity };
    journal.operations.push(operation);
    for (let tried = 0; tried < tries; tried++) {
      const reply = await send(what, tool, args);
      // A refused retry says nothing about the attempt before it.
      if (!reply || (reply.status !== 200 && tried > 0)) continue;
      operation.outcome = reply.status === 200 ? 'acknowledged' : 'refused';
      operation.end = performance.now();
      operation.message = reply.data?.message_id;
      return reply.data;
    }
    return null;
  }

  const newValue = ({ tenant }: Space): string => `${tenant}v${journal.operations.length}z`;

  return {
    /** With more than one try, it is sent again under an idempotency key. */
    async write(space: Space, reader: 'caller' | 'model' = 'caller', tries = 1): Promise<void> {
      const value = newValue(space);
      const args = {
        text: `My ${SUBJECTS.join(' and ')} are all ${value}`,
        facts: reader === 'caller' ? SUBJECTS.map((subject) => ({ subject, value })) : undefined,
        idempotency_key: tries > 1 ? value : undefined,
      };
      await perform({ ...space, kind: 'write', value }, 'remember', args, tries);
    },
    async proposeAndApprove(space: Space): Promise<void> {
      const value = newValue(space);
      const facts = [{ subject: GATED, value }];
      const [change] = (await perform({ ...space, kind: 'propose', value }, 'remember', { facts }))?.changes ?? [];
      if (change?.action !== 'FLAG') return;
      await perform({ ...space, kind: 'approve', value }, 'confirm_change', { memory_id: change.id });
    },
    async eraseSubject(space: Space): Promise<void> {
      await perform({ ...space, kind: 'erase subject', value: '' }, 'delete', { subject: ERASABLE });
    },
    async eraseUser(space: Space): Promise<void> {
      await perform({ ...space, kind: 'erase user', value: '' }, 'delete_all', {});
    },
  };
}

export function anyOperation(client: Client, space: Space, random: Random): Promise<void> {
  const percentile = random.below(100);
  if (percentile < 2) return client.eraseUser(space);
  if (percentile < 8) return client.eraseSubject(space);
  if (percentile < 30) return client.proposeAndApprove(space);
  return client.write(space, percentile < 50 ? 'model' : 'caller', random.pick([1, 4]));
}

/** New tenants in which the gated slot is declared, and an admin's key for each. */
export async function createTenants(deployment: Deployment, names: string[]): Promise<Map<string, string>> {
  const keys = new Map<string, string>();
  for (const tenant of names) {
    const admin = await deployment.as().principal({ role: 'admin', tenant });
    await admin.data('set_slot_schema', { slots: [{ name: GATED, confirm: true }] });
    keys.set(tenant, admin.key);
  }
  return keys;
}
