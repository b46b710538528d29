import type { Instant } from '@vayl/memory';
import { type FactView, viewOf } from '../replies/fact-view.ts';
import { equation, fitting, inline, lines } from '../replies/lines.ts';
import { type Recalled, shownFacts } from './recall.ts';

type Shown = FactView & { score: number; user_id: string; critical: boolean };

export interface RecallData {
  answer: string | null;
  facts: Shown[];
  /** The ids of the facts that the answer rests on. */
  rests_on: number[];
  pending: number[];
  /** The changes behind `pending`. */
  waiting: FactView[];
}

export function recallData(recalled: Recalled, now: Instant): RecallData {
  const { answer, restsOn, critical, pending } = recalled;
  return {
    answer,
    facts: shownFacts(recalled).map((fact) => ({
      ...viewOf(fact, now),
      score: fact.score,
      user_id: fact.userId,
      critical: critical.some(({ id }) => id === fact.id),
    })),
    rests_on: restsOn.map(({ id }) => id),
    pending: pending.map(({ id }) => id),
    waiting: pending.map((fact) => viewOf(fact, now)),
  };
}

const numbered = (ids: number[]): string => ids.map((id) => `#${id}`).join(', ');

export function renderRecall({ answer, facts, waiting }: RecallData, explain: boolean): string {
  const line = (fact: Shown): string => {
    const why = `confidence ${fact.confidence}, source ${inline(fact.source ?? 'not given')}${fact.replaces.length > 0 ? `, replaced ${numbered(fact.replaces)}` : ''}`;
    return `• ${equation(fact)}  (#${fact.id})${fact.status === 'ACTIVE' ? '' : ' (history)'}${explain ? ` ${why}` : ''}`;
  };
  const ranked = facts.filter((fact) => !fact.critical);
  const critical = facts.filter((fact) => fact.critical);
  return lines(
    answer ?? "I don't know: no current fact bears on that.",
    explain && facts.length > 0 && 'Based on these facts:',
    fitting(ranked, line, 0.5).map(line),
    critical.length > 0 && ['Critical, whatever the question:', ...critical.map(line)],
    waiting.map((fact) => `⚠ A change awaits approval: ${equation(fact, 100)}  (#${fact.id})`),
  );
}
