import { expect, test } from 'vitest';
import { newTenant, shared } from '../support/suite.ts';
import { answer, tell } from './ask.ts';

async function answerAfter(first: string, second: string, question: string): Promise<string | null> {
  const client = await newTenant();
  for (const text of [first, second]) await client.text('remember', { text });
  return answer(client, question);
}

test.each([
  ['The minimum deposit is 10%', 'They raised the deposit threshold to 25%', 'What deposit do we ask for?', '25'],
  ['Our retro is on the 9th', 'Kim has brought the retro forward to the 4th', 'When is the retro?', '4th'],
  ['The locker code is 5512', 'Reception reset the locker code, 8030', 'What is the locker code?', '8030'],
  ['The kiln is in Studio B', 'The kiln ended up in the Annex', 'Where is the kiln?', 'Annex'],
  ['The lift is out of order', 'Engineers have fixed the lift', 'Is the lift out of order?', 'fixed'],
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
  ['The fee cap is $50', 'A request to raise the fee cap to $90 was declined', 'What is the fee cap?', '$50'],
  ['My tariff is Saver', 'Years ago my tariff was Owl, and a dear tariff it was', 'What is my tariff?', 'Saver'],
  ['My rent is 700', "Noel's rent went up to 950", 'What is my rent?', '700'],
  ['Invoice 8 is for $200', 'Invoice 9 is for $260', 'How much is invoice 8?', '$200'],
  ['Our tracker is Jira', 'Closed nine Jira tickets', 'What is our tracker?', 'tracker = Jira'],
  ['Ida is the treasurer', 'Ida lives in Malmo', 'Who is the treasurer?', 'treasurer = Ida'],
])('after %j, the passing mention %j does not', async (first, second, question, expected) => {
  expect(await answerAfter(first, second, question)).toContain(expected);
});

test('news that no reader linked is said to be in doubt with the older fact', async () => {
  const client = await newTenant();
  for (const text of ['The locker code is 5512', 'Reception reset the locker code, 8030'])
    await client.text('remember', { text });
  const reply = await client.text('recall', { question: 'What is the locker code?' });
  expect(reply).toContain('locker_code = 5512');
  expect(reply).toContain('is newer and may replace');
});

test.each([
  ['orders_database', 'Postgres', 'reports_database', 'MySQL', 'What is the orders database?'],
  ['database', 'Postgres', 'analytics_database', 'MySQL', 'What is the database?'],
  ['api_timeout', '30s', 'api_cache_ttl', '60s', 'What is the API timeout?'],
  ['editor', 'Vim', 'editor_theme', 'Nord', 'Which editor?'],
  ['manager', 'Ida', 'manager_city', 'Malmo', 'Who is my manager?'],
])('the given fact %s = %s is not outdated by %s = %s', async (subject, value, other, otherValue, question) => {
  const client = await newTenant();
  await tell(client, [[subject, value]]);
  await tell(client, [[other, otherValue]]);
  expect(await answer(client, question)).toBe(`${subject} = ${value}`);
});

test('a note that ends the answer stands in for it only if it names a successor', async () => {
  const [first, question] = ['The treasurer is Ida', 'Who is the treasurer?'];
  expect(await answerAfter(first, 'Ida resigned and Noel stepped in for the treasurer', question)).toContain('Noel');
  expect(await answerAfter(first, 'Ida resigned, and we all miss her', question)).toBeNull();
});

test("one user's news does not outdate another's fact", async () => {
  const client = await newTenant();
  await client.text('remember', { text: 'The locker code is 5512', user_id: 'ana' });
  await client.text('remember', { text: 'Reception reset the locker code, 8030', user_id: 'raj' });
  const reply = await client.text('recall', {
    question: 'What is the locker code?',
    user_id: 'ana',
    also_user_ids: ['raj'],
  });
  expect(reply).toContain('8030');
  expect(reply).not.toContain('may replace');
});
