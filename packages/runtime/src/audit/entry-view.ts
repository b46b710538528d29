import {
  type AuditDetail,
  factsByIds,
  type ListedEntry,
  oneSpaceOfEach,
  openSpace,
  principalNames,
  spacesByIds,
  type Transaction,
} from '@vayl/db';
import { type Fact, shownValue } from '@vayl/memory';
import { type Caller, can } from '../access/caller.ts';
import type { SpaceArguments } from '../arguments/fields.ts';
import { equation, inline } from '../replies/lines.ts';

const FACTS_SHOWN = 3;
const IDS_SHOWN = 20;
const LONGEST_VALUE = 120;

export interface EntryView {
  id: string;
  seq: number | null;
  /** Null only on a forged row. */
  at: string | null;
  action: string;
  outcome: string;
  principal: string;
  /** Null for the local admin, background work, another tenant's operator and a principal that was erased. */
  principal_name: string | null;
  /** Null when the entry names no space, or one that is empty or erased. */
  space: SpaceArguments | null;
  /** The keyed hash of the user, which is all that the entry itself holds. */
  user: string | null;
  /** Null when the entry names no user, or one for whom nothing is stored. */
  user_id: string | null;
  detail: AuditDetail;
  /** The first facts that it names, as they read now. Erased ones are left out, and all are without `read`. */
  facts: Pick<Fact, 'id' | 'subject' | 'value' | 'scope'>[];
  authentic: boolean;
}

function factIds({ entry, authentic }: ListedEntry): number[] {
  const ids = authentic && Array.isArray(entry.detail.facts) ? entry.detail.facts : [];
  return ids.filter((id) => typeof id === 'number').slice(0, FACTS_SHOWN);
}

/** Entries hold only ids, so names and text are looked up here, and an erasure never has to edit the log. */
export async function viewEntries(tx: Transaction, caller: Caller, listed: ListedEntry[]): Promise<EntryView[]> {
  const [refs, users, names] = await Promise.all([
    spacesByIds(tx, [...new Set(listed.flatMap(({ entry }) => entry.space ?? []))]),
    oneSpaceOfEach(tx, [...new Set(listed.flatMap(({ entry }) => entry.user ?? []))]),
    principalNames(tx, [...new Set(listed.map(({ entry }) => entry.principal))]),
  ]);
  const found = await Promise.all(
    refs.map(async (ref) => {
      const ids = can(caller, 'read') ? listed.filter(({ entry }) => entry.space === ref.id).flatMap(factIds) : [];
      return { ref, facts: ids.length > 0 ? await factsByIds(openSpace(tx, ref), ids) : [] };
    }),
  );
  return listed.map((item) => {
    const { entry, seq, authentic } = item;
    const { ref, facts = [] } = found.find(({ ref }) => ref.id === entry.space && ref.user === entry.user) ?? {};
    const named = factIds(item).flatMap((id) => facts.find((fact) => fact.id === id) ?? []);
    return {
      ...entry,
      seq,
      authentic,
      at: new Date(entry.at).toJSON(),
      principal_name: names.get(entry.principal) ?? null,
      user_id: users.find(({ user }) => user === entry.user)?.userId ?? null,
      space: ref ? { user_id: ref.userId, agent_id: ref.agentId, run_id: ref.runId } : null,
      facts: named.map((fact) => ({ id: fact.id, subject: fact.subject, value: shownValue(fact), scope: fact.scope })),
    };
  });
}

function spaceName({ space, user, user_id }: EntryView): string {
  if (space) return [space.user_id, space.agent_id, space.run_id].join('/').replace(/\/+$/, '');
  return user ? `user:${user_id ?? user.slice(0, 8)}` : '-';
}

function detailText(detail: AuditDetail): string {
  const shown = Object.entries(detail ?? {}).filter(([name, value]) => name !== 'digest' && `${value ?? ''}` !== '');
  const list = (values: unknown[]) => values.slice(0, IDS_SHOWN).join(',') + (values.length > IDS_SHOWN ? ',…' : '');
  return shown.map(([name, value]) => `${name}=${Array.isArray(value) ? list(value) : value}`).join(' ');
}

export function entryLine(view: EntryView): string {
  const { at, action, outcome, principal, principal_name: name, detail, facts, authentic } = view;
  const columns = [
    !authentic && '⚠ FORGED OR EDITED',
    at,
    outcome === 'ok' || outcome === 'denied' ? action : `${action} (${outcome})`,
    name === null ? principal : `${principal} ${JSON.stringify(name)}`,
    spaceName(view),
    detailText(detail),
    facts.map((fact) => equation(fact, LONGEST_VALUE)).join('; '),
  ];
  return inline(columns.filter(Boolean).join('  '), Number.POSITIVE_INFINITY);
}
