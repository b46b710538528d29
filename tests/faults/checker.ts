import type { Deployment } from './deployment.ts';
import { ERASABLE, GATED, type Operation, SUBJECTS, type Violation } from './journal.ts';
import { type Stored, storedFor } from './stored.ts';

export interface Findings {
  violations: Violation[];
  /** How many facts had to be there, and how many had to be gone. A race with an erasure allows either. */
  present: number;
  gone: number;
}

type Fail = (rule: Violation['rule'], detail: string) => void;

/** Compares what each tenant's admin can export with what the clients were told. */
export async function check(
  deployment: Deployment,
  keys: Map<string, string>,
  operations: Operation[],
  checkpoints = new Map<string, string>(),
): Promise<Findings> {
  const findings: Findings = { violations: [], present: 0, gone: 0 };
  for (const [tenant, key] of keys) {
    const admin = deployment.as(key);
    for (const user of new Set(operations.map(({ user }) => user))) {
      const own = operations.filter((operation) => operation.tenant === tenant && operation.user === user);
      const stored = await storedFor(admin, user);
      const fail: Fail = (rule, detail) => findings.violations.push({ rule, detail: `${tenant}/${user}: ${detail}` });
      for (const rule of [checkWrites, checkSlots, checkApprovals, checkRecords]) rule(own, stored, fail, findings);
    }
    const { data, text } = await admin.call('verify_audit', { checkpoint: checkpoints.get(tenant) });
    if (!data?.intact) findings.violations.push({ rule: 'audit', detail: `${tenant}: ${text}` });
  }
  return findings;
}

/** What the erasures mean for one fact of a write. */
function fate(write: Operation, subject: string, operations: Operation[]): 'kept' | 'erased' | 'either' {
  const erasures = operations.filter(
    ({ kind, outcome }) =>
      outcome !== 'refused' && (kind === 'erase user' || (kind === 'erase subject' && subject === ERASABLE)),
  );
  if (erasures.some(({ outcome, start }) => outcome === 'acknowledged' && start > write.end)) return 'erased';
  return erasures.some(({ end }) => end > write.start) ? 'either' : 'kept';
}

function checkWrites(operations: Operation[], { facts, messages }: Stored, fail: Fail, findings: Findings): void {
  for (const write of operations.filter(({ kind }) => kind === 'write' || kind === 'propose')) {
    const subjects = write.kind === 'write' ? SUBJECTS : [GATED];
    const made = facts.filter(({ value }) => value === write.value);
    const found = new Set(made.map(({ subject }) => subject));
    if (write.outcome === 'refused' && made.length > 0) fail('refused but stored', write.value);
    if (new Set(made.map((fact) => fact.message_id)).size > 1) fail('applied twice', write.value);

    for (const subject of subjects) {
      const [expected, fact] = [fate(write, subject, operations), `${subject} = ${write.value}`];
      const erasedAlone = subject === ERASABLE && expected !== 'kept';
      if (made.length > 0 && !found.has(subject) && !erasedAlone) fail('half write', `${fact} is missing`);
      if (write.outcome !== 'acknowledged' || expected === 'either') continue;
      findings[expected === 'kept' ? 'present' : 'gone']++;
      if (expected === 'kept' && !found.has(subject)) fail('lost write', fact);
      if (expected === 'erased' && (found.has(subject) || messages.some(({ text }) => text?.includes(write.value)))) {
        fail('erased but present', fact);
      }
    }
  }
}

function checkSlots(operations: Operation[], { facts }: Stored, fail: Fail): void {
  for (const subject of new Set(facts.map(({ subject }) => subject))) {
    const slot = facts.filter((fact) => fact.subject === subject);
    const active = slot.filter(({ status }) => status === 'ACTIVE');
    if (active.length !== 1) fail('slot', `${subject} has ${active.length} current values`);

    const writes = operations.filter(
      ({ kind, value }) => kind === 'write' && slot.some((fact) => fact.value === value),
    );
    const current = writes.find(({ value }) => value === active[0]?.value);
    const later = current && writes.find(({ start }) => start > current.end);
    if (later) fail('slot', `${subject} is still ${current.value}, though ${later.value} came after`);
  }
}

function checkApprovals(operations: Operation[], { facts }: Stored, fail: Fail): void {
  for (const { value, outcome } of operations.filter(({ kind }) => kind === 'approve')) {
    const proposed = facts.filter((fact) => fact.value === value);
    const applied = proposed.some(({ flag }) => flag === null);
    if (proposed.length > 0 && outcome !== 'unknown' && applied !== (outcome === 'acknowledged')) {
      fail('approval', `${value} was ${outcome}, but is ${applied ? '' : 'not '}applied`);
    }
  }
}

/** A fact, its message and its audit entry commit together, in the space that they were sent to. */
function checkRecords(operations: Operation[], { facts, messages, audit }: Stored, fail: Fail): void {
  for (const { value, message_id } of facts) {
    if (!operations.some((sent) => sent.value === value)) fail('tenant crossed', `${value} was never sent here`);
    if (!messages.some(({ id }) => id === message_id)) fail('half write', `${value} has no message`);
  }
  for (const { id } of messages) {
    if (!facts.some((fact) => fact.message_id === id)) fail('half write', `message ${id} has no facts`);
  }
  const audited = new Set(audit.map(({ detail }) => detail.message));
  for (const id of new Set([...messages.map(({ id }) => id), ...operations.flatMap(({ message }) => message ?? [])])) {
    if (!audited.has(id)) fail('audit', `message ${id} has no entry`);
  }
}
