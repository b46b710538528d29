import { type Change, changeOf } from './change.ts';
import type { Claim } from './claim.ts';
import { type Fact, sameSlot } from './fact.ts';
import { namedFacts } from './named-facts.ts';
import { valueKey } from './names.ts';
import { isProposeOnly, rankOf, reasonToWait } from './rules.ts';
import { addsDetail, sameFact } from './sameness.ts';
import { type SlotState, slotState } from './slot-state.ts';
import { flag, type NewFact, newFact, skip, type Turn } from './turn.ts';
import { outdates, overtakenAt } from './valid-time.ts';

/** Decides a claim that something holds: it is history, a repeat, a change that waits, or a change that applies. */
export function assertClaim(turn: Turn, claim: Claim): Change {
  const { draft, message, rules } = turn;
  const slot = slotState(claim, draft.all());
  const { values, list } = slot;
  const twin = values.find((fact) => sameFact(fact, claim));
  const found = namedFacts(claim, draft.current(), message.origin.readFrom);
  const named = found.named.filter((fact) => fact !== twin);

  const newer = newerThan(claim, slot, named);
  const ceased = claim.stance === 'past' && (claim.kind === 'state' || claim.expiresAt !== null);
  if (ceased || newer.length > 0) {
    // History cannot wait for approval, which would make it current, and `as_of` would answer with it.
    const barred = claim.declared && isProposeOnly(rules.proposeOnlySources, message.origin.source);
    return barred ? skip(claim, 'propose_only') : archive(turn, claim, slot, newer);
  }

  const retiring = [...new Set([...named, ...(list ? [] : values.filter((fact) => fact !== twin))])];
  const newExpiry =
    twin !== undefined && twin.kind !== 'event' && claim.expiresAt !== null && claim.expiresAt !== twin.expiresAt;
  const repeats = twin && (outdates(twin, claim, true) || (!newExpiry && retiring.length === 0));
  if (repeats) return changeOf('DEDUP', restate(turn, claim, twin));

  // With its value already current, the claim takes that fact's place too, unless it is an event.
  if (twin && twin.kind !== 'event') retiring.push(twin);
  const staying = values.filter((fact) => !retiring.includes(fact));
  const fact: NewFact = {
    ...newFact(turn, claim, list),
    metadata: { ...categoryOf(retiring), ...claim.metadata },
    replaces: retiring.map(({ id }) => id),
    mayReplace: found.unsure.filter((other) => !retiring.includes(other)).map(({ id }) => id),
  };
  const effect = {
    claim,
    alters: [...retiring, ...(claim.declared ? [] : staying.filter((value) => !value.list))],
    first: slot.subject.every((other) => other.messageId === message.id),
    contested: !list && named.length === 0 && message.claims.some((other) => contradicts(other, claim)),
    ambiguous: found.ambiguous,
  };
  const reason = reasonToWait(effect, message.origin, rules);
  if (reason) return flag(turn, fact, reason, (other) => sameFact(other, claim));

  const [only] = retiring;
  if (only && retiring.length === 1 && (newExpiry || addsDetail(claim, only))) return refine(turn, claim, only);
  for (const old of retiring) draft.supersede(old, claim.validFrom);
  draft.widen(staying);
  const elsewhere = slot.subject.some((other) => other.status === 'ACTIVE' && other.scope !== claim.scope);
  const coexists = elsewhere && values.length === 0 && claim.kind === 'state';
  const action = only ? 'SUPERSEDE' : coexists ? 'COEXIST' : 'ADD';
  return changeOf(action, draft.activate({ ...fact, id: turn.nextId() }, claim.aliases));
}

/** The facts that make a claim old news. Its own value counts once that has been removed or has expired. */
function newerThan(claim: Claim, { facts, list }: SlotState, named: Fact[]): Fact[] {
  const rivals =
    claim.kind !== 'state' ? [] : facts.filter((fact) => (sameFact(fact, claim) ? fact.retiredAt !== null : !list));
  return [...new Set([...rivals, ...named])].filter((fact) => outdates(fact, claim, named.includes(fact)));
}

function contradicts(a: Claim, b: Claim): boolean {
  const plain = a.op !== 'remove' && a.kind === 'state' && !a.stance && !a.replaces && a.targets.length === 0;
  return plain && sameSlot(a, b) && a.validFrom === b.validFrom && valueKey(a.value) !== valueKey(b.value);
}

/** A new value stays in the category of the one it replaces, or a critical fact would stop being critical. */
function categoryOf(replaced: Fact[]): { category?: unknown } {
  const category = replaced.find((fact) => fact.metadata.category !== undefined)?.metadata.category;
  return category === undefined ? {} : { category };
}

function restate({ draft, message, rules }: Turn, claim: Claim, twin: Fact): Fact {
  const { source, principal } = message.origin;
  const vouches = !claim.stance && !isProposeOnly(rules.proposeOnlySources, source);
  if (!vouches) return twin;
  return draft.put({
    ...twin,
    ...(claim.validFrom < twin.validFrom && { validFrom: claim.validFrom, dated: claim.dated }),
    // What a higher source confirms has that source's rank from then on.
    ...(rankOf(rules.policy, source) > rankOf(rules.policy, twin.source) && { source, principal }),
    ...(isProposeOnly(rules.proposeOnlySources, twin.source) && { confirmed: true }),
    observedAt: Math.max(twin.observedAt, claim.observedAt),
    confidence: Math.max(twin.confidence, claim.confidence),
    metadata: { ...claim.metadata, ...twin.metadata },
  });
}

function refine({ draft, message }: Turn, claim: Claim, fact: Fact): Change {
  const wording = { value: fact.value, statement: fact.statement, until: claim.validFrom, messageId: message.id };
  const { source, principal } = message.origin;
  draft.lapseChangesTo(fact);
  const refined = draft.activate({
    ...fact,
    // The wording is now this source's, so the earlier one cannot overrule it as a correction of its own.
    source,
    principal,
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

function archive(turn: Turn, claim: Claim, slot: SlotState, newer: Fact[]): Change {
  const ceasedBy = claim.stance === 'past' ? claim.observedAt : Infinity;
  const end = Math.min(overtakenAt(claim, newer), claim.expiresAt ?? Infinity, ceasedBy);
  const undated = claim.stance === 'past' && !claim.dated;
  const filed = slot.facts.findLast(
    (fact) =>
      fact.retiredAt !== null &&
      !fact.removal &&
      sameFact(fact, claim) &&
      (undated || fact.validFrom === claim.validFrom),
  );
  return changeOf('ARCHIVE', filed ?? turn.draft.file({ ...newFact(turn, claim, slot.list), id: turn.nextId() }, end));
}
