import { setTimeout as sleep } from 'node:timers/promises';
import type { Usage } from '../model.ts';
import type { Attempt, Fault } from '../providers/fault.ts';
import { replyJson } from './reply-json.ts';
import type { Task } from './task.ts';
import type { ChatReply, Extra, Transport } from './transport.ts';

interface Completed<T> {
  reply: T;
  usage: Usage;
}

export type Caller = <T>(task: Task<T>, input: unknown) => Promise<Attempt<Completed<T>>>;
/** A caller whose faults are thrown as a `ModelFailure`. */
export type Ask = <T>(task: Task<T>, input: unknown) => Promise<Completed<T>>;

const TRIES = 3;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;
/** Thinking counts against the limit. It doubles after a reply that was cut off. */
const FIRST_TOKEN_LIMIT = 4096;

const REFUSALS: [Extra, RegExp][] = [
  ['temperature', /temperature/i],
  ['limit', /max_(?:completion_)?tokens/i],
  ['schema', /response.format|output.(?:config|format)|schema|structured|grammar/i],
];

/** Calls one model, with bounded retries, and learns which optional settings it refuses. */
export function createCaller(transport: () => Promise<Transport>, model: string): Caller {
  let refused: readonly Extra[] = [];

  return async (task, input) => {
    const send = await transport();
    const { system, schema } = task;
    const request = { model, system, schema, user: JSON.stringify(input), maxTokens: FIRST_TOKEN_LIMIT };
    const usage = { inputTokens: 0, outputTokens: 0 };
    let without = refused;

    for (let tries = 1; ;) {
      const sent = await send({ ...request, without });
      if (!sent.fault) {
        // Only now is it certain that the settings were at fault, and not an error that echoed the word.
        refused = without;
        usage.inputTokens += sent.value.usage.inputTokens;
        usage.outputTokens += sent.value.usage.outputTokens;
      }
      const read = sent.fault ? sent : readReply(task, sent.value);
      if (!read.fault) return { value: { reply: read.value, usage } };

      const extra = refusedExtra(read.fault, without);
      if (extra) {
        without = [...without, extra];
        continue;
      }
      const pause = pauseBeforeRetry(read.fault, tries);
      if (tries++ === TRIES || pause > LONGEST_PAUSE_MS) return read;
      if (read.fault.code === 'truncated') request.maxTokens *= 2;
      await sleep(pause);
    }
  };
}

function readReply<T>(task: Task<T>, { text, stop }: ChatReply): Attempt<T> {
  if (stop === 'length') return { fault: { code: 'truncated', summary: 'stopped at its length limit' } };
  if (stop === 'refusal') return { fault: { code: 'refused', summary: 'declined the request' } };
  const parsed = task.reply.safeParse(replyJson(text));
  if (parsed.success && stop === 'done') return { value: parsed.data };
  return { fault: { code: 'malformed', summary: 'did not reply with the JSON that was asked for' } };
}

function refusedExtra({ status, said = '' }: Fault, without: readonly Extra[]): Extra | undefined {
  if (status !== 400 && status !== 422) return undefined;
  return REFUSALS.find(([extra, named]) => !without.includes(extra) && named.test(said))?.[0];
}

function pauseBeforeRetry(fault: Fault, tries: number): number {
  if (fault.code === 'refused' || fault.timedOut) return Infinity;
  if (fault.code === 'truncated' || fault.code === 'malformed') return 0;
  return fault.retryAfterMs || FIRST_PAUSE_MS * 2 ** (tries - 1) * (1 + Math.random() / 2);
}
