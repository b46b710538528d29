import type { Instant } from '@vayl/memory';
import { REASONS } from '../replies/changes.ts';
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
    facts: shownFacts(recalled).map((fact) =>
      Object.assign(viewOf(fact, now), {
        score: fact.score,
        user_id: fact.userId,
        critical: critical.some(({ id }) => id === fact.id),
      }),
    ),
    rests_on: restsOn.map(({ id }) => id),
    pending: pending.map(({ id }) => id),
    waiting: pending.map((fact) => viewOf(fact, now)),
  };
}

/** Shares of a reply. Critical facts are shortened to fit theirs, since none may be left out. */
const RANKED_SHARE = 0.35;
const WAITING_SHARE = 0.1;
const CRITICAL_CHARACTERS = 14_000;

const numbered = (ids: number[]): string => ids.map((id) => `#${id}`).join(', ');
const tag = (facts: FactView[]): string => (facts.some(({ status }) => status !== 'ACTIVE') ? ' (history)' : '');

/** The ids and the tag mark it as a reply, so that a reader that is handed it back revives nothing. */
export function answerLine({ answer, facts }: { answer: string | null; facts: FactView[] }, cited: number[]): string {
  if (answer === null) return "I don't know: nothing in memory answers that.";
  return `${answer}  (${numbered(cited)})${tag(facts.filter(({ id }) => cited.includes(id)))}`;
}

export function factLine(fact: FactView, longest?: number): string {
  return `${equation(fact, longest)}  (#${fact.id})${tag([fact])}`;
}

function provenance({ confidence, source, replaces, valid_from }: FactView): string {
  const replaced = replaces.length > 0 ? `, replaced ${numbered(replaces)}` : '';
  return ` confidence ${confidence}, source ${source === null ? 'not given' : inline(source)}, since ${valid_from.slice(0, 10)}${replaced}`;
}

/** What every answer ends with: the critical facts, and the changes that wait. */
export function closingLines({ facts, waiting }: RecallData, suffix: (fact: Shown) => string = () => ''): string {
  const critical = facts.filter((fact) => fact.critical);
  const longest = Math.min(Math.floor(CRITICAL_CHARACTERS / critical.length), 500);
  const change = (fact: FactView): string =>
    `⚠ Awaiting approval, not applied: ${equation(fact, 100)}  (#${fact.id})${fact.flag ? `; ${REASONS[fact.flag]}` : ''}`;
  const mentioned = fitting(waiting, change, WAITING_SHARE);
  return lines(
    critical.length > 0 && [
      'Critical, whatever the question:',
      ...critical.map((fact) => `• ${factLine(fact, longest)}${suffix(fact)}`),
    ],
    mentioned.map(change),
    mentioned.length < waiting.length && `${waiting.length - mentioned.length} more changes wait: see pending_changes.`,
  );
}

export function renderRecall(data: RecallData, { explain, user_id }: { explain: boolean; user_id: string }): string {
  const { answer, facts, rests_on } = data;
  const suffix = (fact: Shown): string =>
    (fact.user_id === user_id ? '' : ` [user ${inline(fact.user_id)}]`) + (explain ? provenance(fact) : '');
  const line = (fact: Shown): string => `• ${factLine(fact)}${suffix(fact)}`;
  const said = (fact: Shown): boolean =>
    rests_on.includes(fact.id) && suffix(fact) === '' && answer?.startsWith(`${fact.subject} = `) === true;
  const rest = facts.filter((fact) => !fact.critical && !said(fact));
  const listed = fitting(rest, line, RANKED_SHARE);
  const doubts = facts.flatMap(({ id, may_replace }) =>
    may_replace.length > 0 && facts.some((older) => may_replace.includes(older.id))
      ? `Note (#${id}) is newer and may replace ${numbered(may_replace)}. Both are still current: forget the one that no longer holds.`
      : [],
  );
  return lines(
    answerLine(data, rests_on),
    answer === null ? listed.length > 0 && 'Closest facts:' : explain && 'Based on these facts:',
    listed.map(line),
    listed.length < rest.length &&
      `${rest.length - listed.length} more did not fit: ask a narrower question, or use filter.`,
    doubts,
    closingLines(data, suffix),
  );
}
