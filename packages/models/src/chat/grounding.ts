import { type Fact, type Instant, type Proposal, subjectKey, toKey, valueKey } from '@vayl/memory';
import type { Reading, RelatedFact } from '../reader.ts';
import { type Evidence, evidenceOf } from './evidence.ts';
import type { ReadFact } from './reading-task.ts';

/** Low enough that a change waits for approval. */
const DOUBTFUL = 0.5;
/** Few unrelated pairs reach this cosine. */
const RELATED = 0.35;
/** How our own replies mark a value that is not current. Fed back in, such a line must not revive it. */
const RETIRED_LINE = /\(history\)|\[(?:SUPERSEDED|HISTORICAL)\]/;
/** What models write where the schema wants null. */
const NO_NAME = new Set(['', 'null', 'none', 'user', 'the_user', 'i', 'me', 'we', 'speaker']);

/** What is left of a model's claim once it is checked against the message: often one proposal, none if invented. */
export function groundedProposals(read: ReadFact, reading: Reading, current: RelatedFact[]): Proposal[] {
  const lines = reading.text.split('\n').filter((line) => !RETIRED_LINE.test(line));
  const evidence = evidenceOf(lines.join('\n'));
  const entity = named(read.entity);
  const subject = subjectKey(reading.slots.find(read.subject, entity ?? null)?.name ?? read.subject, entity);
  const slot = current.filter((fact) => fact.subject === subject);
  const targets = current.filter((fact) => read.targets.includes(fact.id));
  const proposal: Proposal = {
    subject: read.subject,
    value: read.value,
    op: read.op,
    kind: read.kind,
    entity,
    scope: named(read.scope),
    confidence: Math.min(Math.max(read.confidence, 0), 1),
    stance: read.stance === 'current' ? undefined : read.stance,
    from: instant(read.from),
    until: instant(read.until),
  };

  if (read.op === 'remove') {
    const holders = slot.filter((fact) => valueKey(fact.value) === valueKey(read.value));
    const meant = targets.length > 0 ? targets : holders;
    // The fact may be one that the model was not shown, or none at all. The reconciler looks it up by value.
    if (meant.length === 0) return evidence.contains(read.value) ? [proposal] : [];
    return meant.flatMap((fact) => removal(proposal, fact, evidence, reading.intent));
  }

  if (reading.intent === 'forget') return [];
  if (!evidence.supports(read.value, slot.map((fact) => fact.value).join(' '))) return [];
  const replaces = read.replaces && evidence.contains(read.replaces) ? read.replaces : undefined;
  const strays = read.op === 'set' && slot.some((fact) => aboutAnother(fact, evidence, reading.speaker));
  return [
    {
      ...proposal,
      ...(strays && doubted(proposal)),
      replaces,
      targets: targets.map((fact) => fact.id),
      statement: statementOf(read, evidence, `user ${reading.speaker ?? ''} ${subject} ${read.value}`),
    },
  ];
}

/** A removal applies if the message names the fact, waits if it only comes close, and is otherwise dropped. */
function removal(proposal: Proposal, fact: RelatedFact, evidence: Evidence, intent: Reading['intent']): Proposal[] {
  const close = evidence.shared(`${fact.subject} ${fact.value}`) > 0 || (fact.similarity ?? 0) >= RELATED;
  const sure = evidence.names(fact) || (close && intent === 'forget');
  if (!sure && !close) return [];
  const { subject, value, scope, kind, id } = fact;
  const exact = { subject, value, scope, kind, entity: fact.entity ?? undefined, targets: [id] };
  return [{ ...proposal, ...exact, ...(!sure && doubted(proposal)) }];
}

/** Whether a fact concerns someone or something that the message never brings up. */
function aboutAnother(fact: Fact, evidence: Evidence, speaker: string | null): boolean {
  if (fact.entity === null || toKey(fact.entity) === toKey(speaker ?? '')) return false;
  return evidence.shared(fact.entity) === 0 && !evidence.contains(fact.entity) && !evidence.names(fact);
}

/** Recall shows the statement as the answer, so it may hold neither invented words nor the value it replaces. */
function statementOf(
  { statement, replaces, value }: ReadFact,
  evidence: Evidence,
  context: string,
): string | undefined {
  if (!statement || !evidence.supports(statement, context)) return undefined;
  const words = evidenceOf(statement);
  const stale = replaces && words.contains(replaces) && !evidenceOf(value).contains(replaces);
  return stale || !words.supports(value) ? undefined : statement;
}

function doubted({ confidence = DOUBTFUL }: Proposal): { confidence: number } {
  return { confidence: Math.min(confidence, DOUBTFUL) };
}

function named(name: string | null): string | undefined {
  return name === null || NO_NAME.has(toKey(name)) ? undefined : name;
}

function instant(date: string | null): Instant | undefined {
  const parsed = Date.parse(/^\d{4}(?:-\d\d){0,2}(?=T|$)/.exec(date ?? '')?.[0] ?? '');
  return Number.isNaN(parsed) ? undefined : parsed;
}
