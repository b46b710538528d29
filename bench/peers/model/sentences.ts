import { type SampleFact, sampleFact } from '../../load/sample-facts.ts';

// What the load says, and how the model reads it back.

export type Stated = Omit<SampleFact, 'question'> & { changed: boolean };

export function change({ attribute, entity, value }: SampleFact): string {
  return `The ${attribute} of ${entity} is now ${value}.`;
}

export function bulkRequest(from: number, count: number): string {
  return `Import ${count} facts from ${from}.`;
}

export function statedIn(text: string): Stated[] {
  const [, count, from] = /Import (\d+) facts from (\d+)\./.exec(text) ?? [];
  if (count)
    return Array.from({ length: Number(count) }, (_, i) => ({ ...sampleFact(Number(from) + i), changed: false }));
  return [...text.matchAll(/The (\w+) of (\w+) is (now )?(\w+)\./g)].map(
    ([statement, attribute = '', entity = '', now, value = '']) => {
      return { statement, attribute, entity, value, subject: subjectOf(entity, attribute), changed: Boolean(now) };
    },
  );
}

const GREETINGS = ['', 'Hi, ', 'Hello, ', 'Hey, ', 'OK, ', 'Okay, ', 'So, ', 'Well, ', 'Sorry, ', 'Thanks, '];
const LINKS = ['', 'and ', 'but ', 'then ', 'also '];
const ASKS = [
  'what is',
  "what's",
  'which is',
  'tell me',
  'give me',
  'do you know',
  'can you tell me',
  'do you remember',
];
const ENDINGS = ['', ' now', ' today', ' currently', ' right now', ' again', ', please', ' exactly'];

export const WORDINGS = GREETINGS.length * LINKS.length * ASKS.length * ENDINGS.length;

/** One of `WORDINGS` ways to ask for a fact. */
export function question({ attribute, entity }: SampleFact, wording: number): string {
  let rest = wording;
  const [ask, ending, link, greeting] = [ASKS, ENDINGS, LINKS, GREETINGS].map((choices) => {
    const choice = choices[rest % choices.length];
    rest = Math.floor(rest / choices.length);
    return choice;
  });
  const text = `${greeting}${link}${ask} the ${attribute} of ${entity}${ending}?`;
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function subjectAskedIn(text: string): string {
  const [, attribute = '', entity = ''] = /the (\w+) of (\w+)/.exec(text) ?? [];
  return subjectOf(entity, attribute);
}

function subjectOf(entity: string, attribute: string): string {
  return `${entity.toLowerCase()}_${attribute}`;
}
