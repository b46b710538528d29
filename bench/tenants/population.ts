import type { CallTool } from '../load/clients.ts';
import { word } from '../load/sample-facts.ts';

// Every space holds nearly the same text, which is the worst case for a search that filters after it ranks.
// No question shares a word with its fact, so only the vectors can find it.
const TOPICS = [
  { subject: 'pet', value: 'beagle puppy', question: 'Which dog do they own?' },
  { subject: 'commute', value: 'bicycle', question: 'How do they travel to work?' },
  { subject: 'allergy', value: 'peanuts', question: 'Which food makes them ill?' },
];

/** One space, by its number in the whole deployment. User names repeat from tenant to tenant. */
export interface Space {
  call: CallTool;
  user: string;
  number: number;
}

export function store({ call, user, number }: Space): Promise<string> {
  const facts = TOPICS.map(({ subject, value }) => ({ subject, value: `${value} (${word(number)})` }));
  return call('remember', { user_id: user, facts });
}

export function question({ user, number }: Pick<Space, 'user' | 'number'>) {
  return { user_id: user, question: TOPICS[number % TOPICS.length]?.question };
}

/** Whether the answer is this space's right fact, and whether the reply holds another space's. */
export async function ask(space: Space): Promise<{ right: boolean; foreign: boolean }> {
  const reply = await space.call('recall', question(space));
  const own = `(${word(space.number)})`;
  return {
    right: reply.split('\n')[0]?.includes(`${TOPICS[space.number % TOPICS.length]?.value} ${own}`) ?? false,
    foreign: reply.match(/\([A-Z][a-z]+x\)/g)?.some((mark) => mark !== own) ?? false,
  };
}
