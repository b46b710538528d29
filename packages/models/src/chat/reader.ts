import type { DeclaredSlot } from '@vayl/memory';
import type { Reader } from '../reader.ts';
import type { Ask } from './caller.ts';
import { groundedProposals } from './grounding.ts';
import { readingTask } from './reading-task.ts';
import { relatedFacts } from './related-facts.ts';
import { shownFact } from './shown-fact.ts';

const MAX_CHARACTERS_SHOWN = 300;

export function createReader(ask: Ask): Reader {
  const task = readingTask();
  return {
    async read(reading) {
      const current = await relatedFacts(reading);
      const { reply, usage } = await ask(task, {
        slots: reading.slots.all.map(shownSlot),
        current: current.map((fact) => shownFact(fact, MAX_CHARACTERS_SHOWN)),
        intent: reading.intent,
        // With the weekday, which "last Friday" needs.
        date: new Date(reading.observedAt).toUTCString(),
        speaker: reading.speaker,
        message: reading.text,
      });
      return { proposals: reply.facts.flatMap((fact) => groundedProposals(fact, reading, current)), usage };
    },
  };
}

function shownSlot({ name, description, aliases, multi, verbatim }: DeclaredSlot) {
  return { name, description, aliases, list: multi || undefined, verbatim: verbatim || undefined };
}
