import { type Change, changeOf } from './change.ts';
import type { Claim } from './claim.ts';
import { namedFacts } from './named-facts.ts';
import { reasonToWait } from './rules.ts';
import { flag, type NewFact, newFact, skip, type Turn } from './turn.ts';
import { outdates } from './valid-time.ts';

/** Decides a claim that a fact no longer holds. */
export function removeClaim(turn: Turn, claim: Claim): Change {
  const { draft, message, rules } = turn;
  const { named, unsure } = namedFacts(claim, draft.current(), message.origin.readFrom);
  const [target] = named;
  if (!target) return skip(claim, unsure.length > 0 ? 'unclear' : 'no_match', unsure);
  if (outdates(target, claim, true)) return skip(claim, 'outdated', named);

  const { subject, value, scope, kind, entity, list } = target;
  const record: NewFact = {
    ...newFact(turn, claim, list),
    subject,
    value,
    scope,
    kind,
    entity,
    statement: null,
    removal: true,
    replaces: [target.id],
    expiresAt: null,
  };
  const effect = { claim, alters: named, first: false, contested: false, ambiguous: false };
  const reason = reasonToWait(effect, message.origin, rules);
  if (reason) return flag(turn, record, reason, (other) => other.removal);

  draft.supersede(target, claim.validFrom);
  return changeOf('RETRACT', draft.file({ ...record, id: turn.nextId() }, claim.validFrom));
}
