import { type Change, changeOf, type SkipReason } from './change.ts';
import type { Claim, Origin } from './claim.ts';
import type { Draft } from './draft.ts';
import { type Fact, type FlagReason, type Instant, sameSlot } from './fact.ts';
import { namedFacts } from './named-facts.ts';
import { valueKey } from './names.ts';
import { type Rules, reasonToWait, sourceKey } from './rules.ts';
import { addsDetail, sameFact } from './sameness.ts';
import { outdates, overtakenAt } from './valid-time.ts';

export interface Message {
  id: number;
  origin: Origin;
  claims: Claim[];
}

interface Turn {
  draft: Draft;
  message: Message;
  rules: Rules;
  nextId(): number;
}

/**
 * Decides what each claim of a message does, in order, and applies it to the draft. The draft must hold the
 * current and waiting facts that the claims touch or name, and each slot's latest and newer history.
 */
export function reconcile(draft: Draft, message: Message, rules: Rules, nextId: () => number): Change[] {
  const turn = { draft, message, rules, nextId };
  return message.claims.map((claim) => {
    if (claim.stance === 'hypothetical' || claim.stance === 'sarcasm') return skip(claim, claim.stance);
    return claim.op === 'remove' ? remove(turn, claim) : assert(turn, claim);
  });
}

function remove(turn: Turn, claim: Claim): Change {
  const { draft, message, rules } = turn;
  const { named, unsure } = namedFacts(claim, draft.current(), message.origin.readFrom);
  const [target] = named;
  if (!target) return skip(claim, unsure.length > 0 ? 'unclear' : 'no_match', unsure);
  if (outdates(target, claim, true)) return skip(claim, 'outdated', named);

  const { subject, value, scope, kind, entity, list } = target;
  const record = (): Fact => ({
    ...newFact(turn, claim, list),
    ...{ subject, value, scope, kind, entity },
    statement: null,
    removal: true,
    replaces: [target.id],
    expiresAt: null,
  });
  const effect = { claim, alters: named, first: false, contested: false, ambiguous: false };
  const reason = reasonToWait(effect, message.origin, rules);
  if (reason) return flag(draft, reason, (other) => other.removal && other.replaces.includes(target.id), record);

  draft.supersede(target, claim.validFrom);
  return changeOf('RETRACT', draft.put(closed(record(), claim.validFrom)));
}

function assert(turn: Turn, claim: Claim): Change {
  const { draft, message, rules } = turn;
  const applied = draft.all().filter((fact) => fact.flag === null && fact.subject === claim.subject);
  const slot = applied.filter((fact) => fact.scope === claim.scope && fact.kind === claim.kind);
  const list = holdsList(claim, slot);
  const values = slot.filter((fact) => fact.status === 'ACTIVE');
  const twin = values.find((fact) => sameFact(fact, claim));
  const found = namedFacts(claim, draft.current(), message.origin.readFrom);
  const named = found.named.filter((fact) => fact !== twin);

  const rivals = claim.kind === 'state' ? slot.filter((fact) => !list || sameFact(fact, claim)) : [];
  const newer = [...new Set([...rivals, ...named])].filter(
    (fact) => (fact.removal || !sameFact(fact, claim)) && outdates(fact, claim, named.includes(fact)),
  );
  const ceased = claim.stance === 'past' && (claim.kind === 'state' || claim.expiresAt !== null);
  if (ceased || newer.length > 0) return archive(turn, claim, list, slot, newer);

  const retiring = [...new Set([...named, ...(list ? [] : values.filter((fact) => fact !== twin))])];
  const reworded = twin && claim.expiresAt !== null && claim.expiresAt !== twin.expiresAt ? twin : undefined;
  if (twin && !reworded && retiring.length === 0) return changeOf('DEDUP', restate(turn, claim, twin));

  // With its value already current, the claim takes that fact's place beside whatever else it retires.
  if (twin) retiring.push(twin);
  const widened = list && !claim.declared ? values.filter((fact) => !fact.list && !retiring.includes(fact)) : [];
  const fact = (): Fact => ({
    ...newFact(turn, claim, list),
    metadata: { ...categoryOf(retiring), ...claim.metadata },
    replaces: retiring.map(({ id }) => id),
    mayReplace: found.unsure.filter((other) => !retiring.includes(other)).map(({ id }) => id),
  });
  const effect = {
    claim,
    alters: [...retiring, ...widened],
    first: applied.every((other) => other.messageId === message.id),
    contested: !list && named.length === 0 && message.claims.some((other) => contradicts(other, claim)),
    ambiguous: found.ambiguous,
  };
  const reason = reasonToWait(effect, message.origin, rules);
  if (reason) return flag(draft, reason, (other) => !other.removal && sameFact(other, claim), fact);

  const [only] = retiring;
  if (only && retiring.length === 1 && (reworded || addsDetail(claim, only))) return refine(turn, claim, only);
  for (const old of retiring) draft.supersede(old, claim.validFrom);
  if (list) draft.widen(values.filter((value) => !retiring.includes(value)));
  const elsewhere = applied.some((other) => other.status === 'ACTIVE' && other.scope !== claim.scope);
  const coexists = elsewhere && values.length === 0 && claim.kind === 'state';
  return changeOf(only ? 'SUPERSEDE' : coexists ? 'COEXIST' : 'ADD', draft.activate(fact()));
}

/** A declaration settles whether a slot is a list. Otherwise it is one from the first time an item is added. */
function holdsList(claim: Claim, slot: Fact[]): boolean {
  if (claim.kind !== 'state') return true;
  return claim.declared?.multi ?? (claim.op === 'add' || slot.some((fact) => fact.list));
}

function contradicts(a: Claim, b: Claim): boolean {
  const plain = (claim: Claim): boolean =>
    claim.op !== 'remove' && claim.kind === 'state' && !claim.stance && !claim.replaces && claim.targets.length === 0;
  return plain(a) && sameSlot(a, b) && a.validFrom === b.validFrom && valueKey(a.value) !== valueKey(b.value);
}

/** A new value stays in the category of the one it replaces, or a critical fact would stop being critical. */
function categoryOf(replaced: Fact[]): { category?: unknown } {
  const category = replaced.find((fact) => fact.metadata.category !== undefined)?.metadata.category;
  return category === undefined ? {} : { category };
}

function restate({ draft, message, rules }: Turn, claim: Claim, twin: Fact): Fact {
  const vouches = !claim.stance && !rules.proposeOnlySources.has(sourceKey(message.origin.source));
  if (!vouches) return twin;
  const earlier = claim.validFrom < twin.validFrom ? { validFrom: claim.validFrom, dated: claim.dated } : {};
  return draft.put({
    ...twin,
    ...earlier,
    observedAt: Math.max(twin.observedAt, claim.observedAt),
    confidence: Math.max(twin.confidence, claim.confidence),
    metadata: { ...claim.metadata, ...twin.metadata },
  });
}

function refine({ draft, message }: Turn, claim: Claim, fact: Fact): Change {
  const wording = { value: fact.value, statement: fact.statement, until: claim.validFrom, messageId: message.id };
  draft.lapseChangesTo(fact);
  const refined = draft.activate({
    ...fact,
    value: claim.value,
    statement: claim.statement,
    confidence: claim.confidence,
    metadata: { ...fact.metadata, ...claim.metadata },
    expiresAt: claim.expiresAt ?? fact.expiresAt,
    observedAt: Math.max(fact.observedAt, claim.observedAt),
    earlier: sameFact(fact, claim) ? fact.earlier : [...fact.earlier, wording],
  });
  return changeOf('REFINE', refined);
}

function archive(turn: Turn, claim: Claim, list: boolean, slot: Fact[], newer: Fact[]): Change {
  const ceasedBy = claim.stance === 'past' ? claim.observedAt : Infinity;
  const end = Math.min(overtakenAt(claim, newer), claim.expiresAt ?? Infinity, ceasedBy);
  const undated = claim.stance === 'past' && !claim.dated;
  const filed = slot.find(
    (fact) =>
      fact.retiredAt !== null &&
      !fact.removal &&
      sameFact(fact, claim) &&
      (undated || fact.validFrom === claim.validFrom),
  );
  return changeOf('ARCHIVE', filed ?? turn.draft.put(closed(newFact(turn, claim, list), end)));
}

function flag(draft: Draft, reason: FlagReason, repeats: (other: Fact) => boolean, make: () => Fact): Change {
  const waiting = draft.waiting().find(repeats);
  if (waiting) return changeOf('DEDUP', waiting);
  return changeOf('FLAG', draft.put({ ...make(), status: 'FLAGGED_CONFLICT', flag: reason }));
}

function skip({ subject, value, scope, op }: Claim, reason: SkipReason, related: Fact[] = []): Change {
  const ids = related.map(({ id }) => id);
  return {
    action: 'SKIP',
    id: null,
    subject,
    value,
    scope,
    removal: op === 'remove',
    retired: [],
    related: ids,
    reason,
  };
}

function closed(fact: Fact, end: Instant): Fact {
  return { ...fact, status: 'HISTORICAL', validTo: Math.max(fact.validFrom, end), retiredAt: fact.learnedAt };
}

function newFact({ draft, message, nextId }: Turn, claim: Claim, list: boolean): Fact {
  const { subject, value, scope, kind, entity, statement, confidence, metadata } = claim;
  const { validFrom, dated, expiresAt, observedAt } = claim;
  const { principal, source } = message.origin;
  return {
    ...{ id: nextId(), subject, value, scope, kind, entity, statement, list, removal: false },
    ...{ status: 'ACTIVE', flag: null, confidence, source, principal, metadata, messageId: message.id },
    ...{ validFrom, dated, validTo: null, expiresAt, observedAt, learnedAt: draft.now, retiredAt: null },
    ...{ replaces: [], mayReplace: [], earlier: [] },
  };
}
