import { expect, test } from 'vitest';
import { newTenant } from '../support/suite.ts';
import { answer, type Given, tell, withModel } from './ask.ts';

const BILLING: Given[] = [
  ['owner', 'Ana', 'Billing'],
  ['region', 'Dublin', 'Billing'],
  ['owner', 'Raj', 'Search'],
];

test('a question that names an entity and its attribute needs no embedding, and any other gets one', async () => {
  const { client, model } = await withModel('embedder');
  await tell(client, BILLING);
  const embedded = async (question: string) => {
    expect(await answer(client, question)).toBe('billing_owner = Ana');
    return model.requests.some(({ texts }) => texts.includes(question));
  };
  expect(await embedded('Hi, can you tell me the owner of Billing?')).toBe(false);
  expect(await embedded("Who is Billing's owner?")).toBe(false);
  expect(await embedded('who is the owner of billing?')).toBe(true);

  // A later remark may be news of it, even one that only says "she".
  const { message_id } = await client.data('remember', { text: 'She is handing it over.', verbatim: true });
  expect(await embedded('Who is the owner of Billing?')).toBe(true);
  await client.text('forget', { message_id });
  expect(await embedded('Who is the owner of Billing, again?')).toBe(false);
});

test('such a question still shows critical facts and waiting changes, and nothing retired', async () => {
  const client = await newTenant();
  await tell(client, BILLING);
  await tell(client, [['owner', 'Mei', 'Billing']]);
  await tell(client, [['allergy', 'latex']], { metadata: { category: 'allergy' } });
  const { changes } = await client.data('remember', {
    facts: [
      { entity: 'Billing', subject: 'owner', value: 'Mei', op: 'remove', confidence: 0.3 },
      { entity: 'Search', subject: 'owner', value: 'Tom', confidence: 0.3 },
    ],
  });
  const question = 'Who is the owner of Billing?';
  const recalled = await client.data('recall', { question, critical_categories: ['allergy'] });
  expect(recalled.facts.map(({ value }: { value: string }) => value)).toEqual(['Mei', 'Dublin', 'latex']);
  expect(recalled.pending).toEqual([changes[0].id]);
});

test('an entity with many facts is found as well as one with few', async () => {
  const client = await newTenant();
  await tell(client, BILLING);
  await tell(
    client,
    Array.from({ length: 60 }, (_, n): Given => [`flag_${n}`, 'on', 'Billing']),
  );
  expect(await answer(client, 'Who is the owner of Billing?')).toBe('billing_owner = Ana');
});

test('the chat reader is shown what is known of a named entity, and more when the name has other ties', async () => {
  const { client, model } = await withModel('chat');
  await tell(client, [...BILLING, ['wife', 'Sarah'], ['wife_birthday', 'May 3']]);
  model.script = () => ({ json: { facts: [] } });
  const shown = async (text: string) => {
    await client.text('remember', { text });
    return model.requests.at(-1)?.input.current?.map(({ value }) => value);
  };
  expect((await shown('The owner of Billing is Mei.'))?.sort()).toEqual(['Ana', 'Dublin']);
  expect(await shown("Sarah's birthday is May 4.")).toContain('May 3');
});

test('a later note that leaves the name out is still weighed as news', async () => {
  const { client, model } = await withModel('embedder');
  await tell(client, [['database', 'MySQL', 'Billing']]);
  await client.text('remember', { text: 'MySQL is gone, everything runs on Postgres now.', verbatim: true });
  const question = 'What is the database of Billing?';
  expect(await answer(client, question)).toContain('Postgres');

  await tell(client, [['database', 'Spanner', 'Billing']]);
  model.requests.length = 0;
  expect(await answer(client, question)).toBe('billing_database = Spanner');
  expect(model.requests.flatMap(({ texts }) => texts)).not.toContain(question);

  await tell(client, [['database', 'Vitess']]);
  await answer(client, question);
  expect(model.requests.flatMap(({ texts }) => texts)).toContain(question);
});

test.each([
  'The owner of Billing is Mei. We dropped Sentry.',
  'The owner of Billing is Mei, who dropped Sentry',
  'The owner of Billing is Mei and Sentry is gone',
  'The owner of Billing is dropping our Sentry',
])('the chat reader is shown what else a short message is about: %s', async (text) => {
  const { client, model } = await withModel('chat');
  await tell(client, [...BILLING, ['error_tracker', 'Sentry']]);
  model.script = () => ({ json: { facts: [] } });
  await client.text('remember', { text });
  expect(model.requests.at(-1)?.input.current?.map(({ value }) => value)).toContain('Sentry');
});
