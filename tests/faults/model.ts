import { type ScriptedModel, startScriptedModel } from '../support/scripted-model.ts';
import { SUBJECTS, type Violation } from './journal.ts';

export interface Model extends Pick<ScriptedModel, 'openaiUrl' | 'close'> {
  /** While true, requests get no answer. */
  stalled: boolean;
  /** Answers each request that has been held. */
  held: (() => void)[];
  violations: Violation[];
}

const tenantOf = (value: string): string => value.replace(/v\d+z$/, '');

/** Reads the clients' messages, and notices a prompt that shows it another tenant's fact. */
export async function startModel(): Promise<Model> {
  const { openaiUrl, close } = await startScriptedModel(async ({ input: { message = '', current = [] } }) => {
    const value = message.split(' ').at(-1) ?? '';
    for (const shown of current.filter((fact) => tenantOf(fact.value) !== tenantOf(value))) {
      model.violations.push({ rule: 'tenant crossed', detail: `the prompt for ${value} showed ${shown.value}` });
    }
    if (model.stalled) await new Promise<void>((answer) => model.held.push(answer));
    return { json: { facts: SUBJECTS.map((subject) => ({ subject, value })) } };
  });
  const model: Model = { openaiUrl, close, stalled: false, held: [], violations: [] };
  return model;
}
