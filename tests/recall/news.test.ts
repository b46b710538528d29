import { expect, test } from 'vitest';
import { newTenant, shared } from '../support/suite.ts';
import { answer } from './ask.ts';

async function answerAfter(first: string, second: string, question: string): Promise<string | null> {
  const client = await newTenant();
  for (const text of [first, second]) await client.text('remember', { text });
  return answer(client, question);
}

test.each([
  ['The minimum deposit is 10%', 'They raised the deposit threshold to 25%', 'What deposit do we ask for?', '25'],
  ['Our retro is on the 9th', 'Kim has brought the retro forward to the 4th', 'When is the retro?', '4th'],
])('after %j, the news %j answers first', async (first, second, question, expected) => {
  expect(await answerAfter(first, second, question)).toContain(expected);
});

test.runIf(shared.env.VAYL_EMBEDDER === 'local')(
  'with an embedder, news that lacks the words of the question answers first',
  async () => {
    const told = ['I owe Brightwater a rent statement', 'Brightwater rent statement posted'] as const;
    expect(await answerAfter(...told, 'What do I owe Brightwater?')).toContain('posted');
  },
);

test.each([
  ['My manager is Dana', 'My manager met Priya for coffee', 'Who is my manager?', 'Dana'],
  ['The deadline is Friday', 'We talked about the deadline on Monday', 'When is the deadline?', 'Friday'],
  ['The release is on June 4', 'the release notes are done', 'When is the release?', 'June 4'],
  ['The read timeout is 30s', 'The write timeout was raised to 60s', 'What is the read timeout?', '30s'],
  ["Acme's budget is $50k", "Acme's quote was revised to $20k", "What is Acme's budget?", '$50k'],
  ['Dana owns the Acme account', 'Acme moved to the Pro plan', 'Who owns Acme?', 'Dana'],
])('after %j, the passing mention %j does not', async (first, second, question, expected) => {
  expect(await answerAfter(first, second, question)).toContain(expected);
});
