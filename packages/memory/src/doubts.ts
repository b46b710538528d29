import { distinctFacts, type Fact, type Instant, isCurrent, isWaiting } from './fact.ts';
import { isProposeOnly } from './rules.ts';
import { DAY } from './time.ts';

/** A limit of 0 days is off. */
export interface Thresholds {
  minConfidence: number;
  maxStalenessDays: number;
  recentChangeDays: number;
}

/** A reason not to act on a fact. */
export type Doubt =
  | { code: 'flagged' | 'low_confidence'; fact: Fact }
  | { code: 'stale' | 'recent_change'; fact: Fact; at: Instant }
  | { code: 'may_replace'; fact: Fact; older: Fact };

export interface Grounds {
  /** The current facts that an action would rest on. */
  facts: Fact[];
  /** The subjects in question. A change to any of their facts counts. */
  subjects: string[];
  /** Read afterwards: `facts` again, what is linked to them either way, and the subjects' waiting and latest facts. */
  around: Fact[];
}

/** Whether the facts were the same at the second reading. A model may have taken seconds in between. */
export function stillHold({ facts, around }: Grounds, now: Instant): boolean {
  const values = new Map(around.filter((fact) => isCurrent(fact, now)).map((fact) => [fact.id, fact.value]));
  return facts.every((fact) => values.get(fact.id) === fact.value);
}

export function doubtsAbout(grounds: Grounds, limits: Thresholds, now: Instant): Doubt[] {
  const { facts, subjects } = grounds;
  const known = distinctFacts([...grounds.around, ...facts]);
  const ids = new Set(facts.map(({ id }) => id));
  const inQuestion = (fact: Fact): boolean => ids.has(fact.id) || subjects.includes(fact.subject);
  const concerns = (proposal: Fact): boolean =>
    inQuestion(proposal) || [...proposal.replaces, ...proposal.mayReplace].some((id) => ids.has(id));

  const doubts: Doubt[] = [];
  for (const fact of known) if (isWaiting(fact, now) && concerns(fact)) doubts.push({ code: 'flagged', fact });
  for (const link of openLinks(known, now)) {
    if (ids.has(link.fact.id) || ids.has(link.older.id)) doubts.push({ code: 'may_replace', ...link });
  }
  for (const fact of facts) {
    if (fact.confidence < limits.minConfidence) doubts.push({ code: 'low_confidence', fact });
    const stale = limits.maxStalenessDays > 0 && now - fact.observedAt > limits.maxStalenessDays * DAY;
    if (stale) doubts.push({ code: 'stale', fact, at: fact.observedAt });
  }
  const change = limits.recentChangeDays > 0 && lastChange(known.filter(inQuestion), now);
  if (change && now - change.at < limits.recentChangeDays * DAY) doubts.push({ code: 'recent_change', ...change });
  return doubts;
}

/** Whether only propose-only sources have stated it, and nobody has approved it. */
export function isUnconfirmed(fact: Fact, proposeOnlySources: ReadonlySet<string>): boolean {
  return isProposeOnly(proposeOnlySources, fact.source) && !fact.confirmed && !fact.review?.approved;
}

/** A link is settled once either fact is retired, or the older one has been stated again. */
function openLinks(known: Fact[], now: Instant): { fact: Fact; older: Fact }[] {
  const current = new Map(known.filter((fact) => isCurrent(fact, now)).map((fact) => [fact.id, fact]));
  return [...current.values()].flatMap((fact) =>
    fact.mayReplace
      .flatMap((id) => current.get(id) ?? [])
      .filter((older) => older.observedAt <= fact.learnedAt)
      .map((older) => ({ fact, older })),
  );
}

/** The latest time at which one of these facts changed its subject. A subject's first message changes nothing. */
function lastChange(facts: Fact[], now: Instant): { fact: Fact; at: Instant } | undefined {
  const applied = facts.filter((fact) => fact.flag === null);
  const firstMessage = new Map(
    applied.toSorted((a, b) => b.messageId - a.messageId).map((fact) => [fact.subject, fact.messageId]),
  );
  const changes = applied.flatMap((fact) => {
    const times = fact.earlier.map(({ until }) => until);
    if (fact.status === 'SUPERSEDED' && fact.validTo !== null) times.push(fact.validTo);
    const follows = fact.replaces.length > 0 || fact.messageId !== firstMessage.get(fact.subject);
    if (follows && (isCurrent(fact, now) || fact.removal)) times.push(fact.review?.at ?? fact.validFrom);
    return times.map((at) => ({ fact, at }));
  });
  return changes.sort((a, b) => b.at - a.at || b.fact.id - a.fact.id)[0];
}
