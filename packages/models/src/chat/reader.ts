import { type DeclaredSlot, distinctFacts, searchText, terms } from '@vayl/memory';
import type { Reader, Reading, RelatedFact } from '../reader.ts';
import type { Ask } from './caller.ts';
import { groundedProposals } from './grounding.ts';
import { readingTask } from './reading-task.ts';
import { shownFact } from './shown-fact.ts';

const MAX_FACTS_SHOWN = 40;
/** A message of up to this many terms is taken to be about one thing. */
const ONE_STATEMENT = 8;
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

async function relatedFacts({ text, find }: Reading): Promise<RelatedFact[]> {
  const said = new Set(terms(text));
  const closeness = (fact: RelatedFact): number =>
    (fact.similarity ?? 0) + new Set(terms(searchText(fact)).filter((term) => said.has(term))).size / 4;
  const isNamed = ({ subject, kind }: RelatedFact): boolean =>
    kind === 'state' && terms(subject).length > 1 && terms(subject).every((term) => said.has(term));

  // When a short message names a slot in so many words, a search by meaning would add a model call and nothing else.
  const byWords = await find({ keywords: text });
  const byMeaning = said.size <= ONE_STATEMENT && byWords.some(isNamed) ? [] : await find({ meaning: text });
  return distinctFacts([...byWords, ...byMeaning])
    .map((fact) => ({ fact, closeness: closeness(fact) }))
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, MAX_FACTS_SHOWN)
    .map(({ fact }) => fact);
}

function shownSlot({ name, description, aliases, multi, verbatim }: DeclaredSlot) {
  return { name, description, aliases, list: multi || undefined, verbatim: verbatim || undefined };
}
