import { expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import { newTenant } from '../support/suite.ts';
import { answer, type Given, tell, values } from './ask.ts';

test('the first line is the best fact, and a reply fed back in revives nothing', async () => {
  const client = await newTenant();
  const [id] = await tell(client, [
    ['state', 'Redux'],
    ['editor', 'Helix'],
  ]);
  const reply = await client.text('recall', { question: 'What do we use for state?' });
  expect(reply).toBe(`state = Redux  (#${id})`);

  await tell(client, [['state', 'Zustand']]);
  await client.text('remember', { text: reply });
  expect(await values(client, 'What do we use for state?')).toEqual(['Zustand']);
});

test('300 engineering facts say nothing of tulip bulbs', async () => {
  const client = await newTenant();
  for (const attribute of ['database', 'region', 'owner']) {
    await tell(
      client,
      Array.from({ length: 100 }, (_, i): Given => [attribute, `${attribute} ${i}`, `Service ${i}`]),
    );
  }
  const { text, data } = await client.call('recall', { question: 'How deep should I plant tulip bulbs?' });
  expect(text).toMatch(/^I don't know/);
  expect(data).toMatchObject({ answer: null, facts: [], pending: [] });
  expect(await answer(client, 'Which region is Service 42 in?')).toBe('service_42_region = region 42');
});

test('with no embedder, Chinese and accented text are found as written', async () => {
  const client = await newTenant();
  for (const text of ['发布窗口定在周四晚上', 'Le dépôt est à Orléans']) await client.text('remember', { text });
  expect(await answer(client, '发布窗口')).toContain('发布窗口定在周四晚上');
  expect(await answer(client, 'orleans')).toContain('Le dépôt est à Orléans');
});

test('a shared generic word or measure is no answer', async () => {
  const client = await newTenant();
  await client.text('remember', { text: 'We use pnpm.' });
  await tell(client, [
    ['favourite_food', 'ramen'],
    ['standup_time', '9:30'],
  ]);
  for (const question of ['Which database do we use?', 'What is my favourite colour?', 'What time is lunch?']) {
    expect(await answer(client, question), question).toBeNull();
  }
});

test('an everyday question finds its attribute in other words', async () => {
  const client = await newTenant();
  await tell(client, [
    ['city', 'Lisbon'],
    ['employer', 'Initech'],
    ['todo', 'renew the passport'],
  ]);
  expect(await answer(client, 'Where do I live?')).toBe('city = Lisbon');
  expect(await answer(client, 'Who do I work for?')).toBe('employer = Initech');
  expect(await answer(client, 'What do I still have to do?')).toBe('todo = renew the passport');
  expect(await values(client, 'What do you know about me?')).toHaveLength(3);
});

test('a fact about someone else, or another attribute of the right one, is no answer', async () => {
  const client = await newTenant();
  await tell(client, [
    ['employer', 'Acme', 'Bob'],
    ['city', 'Paris', 'Carol'],
    ['employer', 'Initech'],
    ['dose', '5 mg', 'Mrs Hale'],
    ['status', 'shipped', 'order 1182'],
  ]);
  for (const question of [
    'Where does Carol work?',
    'where does dave work',
    "What is Mr Hale's dose?",
    'What is the status of order 1207?',
    'Which city am I in?',
  ]) {
    expect(await answer(client, question), question).toBeNull();
  }
  expect(await values(client, 'Where does Carol work?')).toEqual(['Paris']);
  expect(await answer(client, 'Where does Bob work?')).toBe('bob_employer = Acme');
  expect(await answer(client, 'Where do I work?')).toBe('employer = Initech');
});

test('the user may be asked about by name', async () => {
  const client = await newTenant();
  await tell(client, [['employer', 'Initech']], { user_id: 'carol' });
  await tell(
    client,
    [
      ['employer', 'Hooli'],
      ['name', 'Dana Ruiz'],
    ],
    { user_id: 'u17' },
  );
  expect(await answer(client, 'Where does Carol work?', { user_id: 'carol' })).toBe('employer = Initech');
  expect(await answer(client, 'Where does Dana work?', { user_id: 'u17' })).toBe('employer = Hooli');
});

test('once a fact is removed, the nearest other one does not take its place', async () => {
  const client = await newTenant();
  await tell(client, [
    ['email', 'me@example.com'],
    ['backup_email', 'spare@example.com'],
  ]);
  await state(client, { subject: 'backup_email', value: 'spare@example.com', op: 'remove' });
  const { text, data } = await client.call('recall', { question: 'What is my backup email?' });
  expect(data.answer).toBeNull();
  expect(text).not.toContain('spare@');
  expect(await answer(client, 'What is my email?')).toBe('email = me@example.com');
});

test('a question in the words of a retired value gets the current one', async () => {
  const client = await newTenant();
  await tell(client, [['state', 'Redux']]);
  await tell(client, [['state', 'Zustand']]);
  expect(await values(client, 'Do we still use Redux?')).toEqual(['Zustand']);
});

test('a list is given whole, unless the question picks out an item', async () => {
  const client = await newTenant();
  for (const value of ['peanuts', 'latex', 'penicillin']) await state(client, { subject: 'allergy', value, op: 'add' });
  await state(client, { subject: 'allergy', value: 'latex', op: 'remove' });
  expect(await answer(client, 'What am I allergic to?')).toBe('allergy = peanuts; penicillin');
  expect(await answer(client, 'Am I allergic to peanuts?')).toBe('allergy = peanuts');
  expect(await answer(client, 'What am I allergic to?', { max_results: 1 })).toContain('and more');
});

test('of two notes that give one thing different values, the newer comes first', async () => {
  const client = await newTenant();
  for (const text of ['The spare key is under the mat.', 'The spare key is with the neighbour at number nine.']) {
    await client.text('remember', { text, verbatim: true });
  }
  expect(await answer(client, 'Where is the spare key?')).toContain('neighbour');
});

test('a long note is quoted from the passage that answers', async () => {
  const client = await newTenant();
  const filler = 'Check the dashboards first. '.repeat(100);
  await client.text('remember', { text: `${filler}The failover region is Dublin. ${filler}`, verbatim: true });
  expect(await answer(client, 'What is the failover region?')).toMatch(
    /^note = … The failover region is Dublin\..*\(cut/,
  );
});

test('an old fact is found by its subject among hundreds that share its words', async () => {
  const client = await newTenant();
  await tell(client, [['editor', 'Helix']]);
  for (const batch of [0, 1, 2]) {
    await tell(
      client,
      Array.from({ length: 180 }, (_, i): Given => ['editor', 'Vim', `Dev ${batch}x${i}`]),
    );
  }
  expect(await answer(client, 'What is my editor?')).toBe('editor = Helix');
});

test('an old fact is found by a lower-case name, though hundreds share each of its words', async () => {
  const client = await newTenant();
  await tell(client, [['database', 'Postgres', 'Billing']]);
  for (const batch of [0, 1, 2]) {
    const many = (make: (n: string) => Given) => Array.from({ length: 180 }, (_, i) => make(`${batch}x${i}`));
    await tell(
      client,
      many((n) => ['database', 'MySQL', `Shop ${n}`]),
    );
    await tell(
      client,
      many((n) => [`limit ${n}`, 'none', 'Billing']),
    );
  }
  expect(await answer(client, 'what is the database of billing?')).toBe('billing_database = Postgres');
});

test.each([2, 9])('of %i waiting changes, a reply mentions only the one that concerns its answer', async (count) => {
  const client = await newTenant();
  const subjects = [...Array.from({ length: count - 1 }, (_, i) => `quota${i}`), 'editor'];
  await tell(
    client,
    subjects.map((subject) => [subject, 'Helix']),
  );
  const { changes } = await client.data('remember', {
    facts: subjects.map((subject) => ({ subject, value: 'Vim', confidence: 0.3 })),
  });
  expect((await client.data('recall', { question: 'which editor?' })).pending).toEqual([changes.at(-1).id]);
});

test("a change that waits in another user's space is not taken for one on this user's fact", async () => {
  const client = await newTenant();
  const bob = { user_id: 'bob', metadata: { team: 'b' } };
  await tell(client, [['editor', 'Helix']], { user_id: 'alice', metadata: { team: 'a' } });
  await tell(client, [['editor', 'Emacs']], bob);
  await client.text('remember', { ...bob, facts: [{ subject: 'editor', value: 'Vim', confidence: 0.3 }] });
  const asked = { question: 'which editor?', user_id: 'alice', also_user_ids: ['bob'], filter: { team: 'a' } };
  expect(await client.data('recall', asked)).toMatchObject({ answer: 'editor = Helix', pending: [] });
});

test('a reply is found by the turn before it, and a turn by its day', async () => {
  const client = await newTenant();
  const say = (text: string, conversation_id: string, observed_at: string) =>
    client.text('remember', { text, verbatim: true, conversation_id, observed_at });
  await say('Ines: What did you name the puppy?', 'spring', '2024-04-02');
  await say('Ines: The train was late again.', 'other', '2024-01-09');
  await say('Theo: We settled on Biscuit, after a long argument.', 'spring', '2024-04-02');
  await say('Theo: I repainted the kitchen.', 'summer', '2024-07-14');
  await say('Theo: I cleared the gutters.', 'autumn', '2024-10-20');

  expect((await values(client, "What is Theo's puppy called?")).slice(0, 2).join()).toContain('Biscuit');
  expect((await values(client, 'What did Theo do on 14 July 2024?'))[0]).toContain('kitchen');
});
