import { expect, test } from 'vitest';
import { state } from '../support/memory.ts';
import type { RestClient } from '../support/rest.ts';
import { newTenant } from '../support/suite.ts';
import { tell, withModel } from './ask.ts';

const company = (client: RestClient) =>
  tell(client, [
    ['owner', 'Alice', 'Billing'],
    ['database', 'Postgres', 'Billing'],
    ['manager', 'Bob', 'Alice'],
    ['city', 'Oslo', 'Alice'],
    ['employer', 'Acme', 'Bob'],
    ['city', 'Paris', 'Bob'],
    ['manager', 'Alice', 'Bob'],
    ['headquarters', 'Lyon', 'Acme'],
    ['dentist', 'Dr Pell'],
    ['phone', '555-0101', 'Dr Pell'],
  ]);

const follow = async (client: RestClient, question: string): Promise<string | null> =>
  (await client.data('recall_related', { question })).answer;

test('it follows as many links as the question names, up to four, and shows the path', async () => {
  const client = await newTenant();
  await company(client);
  expect(await follow(client, 'Who owns Billing?')).toBe('billing_owner = Alice');
  expect(await follow(client, 'Where does the owner of Billing live?')).toBe('alice_city = Oslo');
  const text = await client.text('recall_related', {
    question: "Where are the headquarters of the employer of the manager of Billing's owner?",
  });
  expect(text.replace(/ {2}\(#\d+\)/g, '').split('\n')).toEqual([
    'acme_headquarters = Lyon',
    'Path:',
    '  1. billing_owner = Alice',
    '  2. alice_manager = Bob',
    '  3. bob_employer = Acme',
    '  4. acme_headquarters = Lyon',
  ]);
});

test('a path may start from a fact about the user, or from a value', async () => {
  const client = await newTenant();
  await company(client);
  expect(await follow(client, "What is my dentist's phone?")).toBe('dr_pell_phone = 555-0101');
  expect(await follow(client, 'Who owns the service whose database is Postgres?')).toBe('billing_owner = Alice');
});

test('facts given with no entity link through the start of their subjects', async () => {
  const client = await newTenant();
  await tell(client, [
    ['billing_owner', 'Ana Ruiz'],
    ['ana_ruiz_manager', 'Bob'],
    ['bob_timezone', 'CET'],
    ['timezone', 'EST'],
  ]);
  expect(await follow(client, "What is the timezone of the manager of Billing's owner?")).toBe('bob_timezone = CET');
});

test('a fact about a part of something is reached from the whole', async () => {
  const client = await newTenant();
  await tell(client, [
    ['employer', 'Acme', 'Bob'],
    ['floor', '9', 'office of Acme'],
  ]);
  expect(await follow(client, "Which floor is the office of Bob's employer on?")).toBe('office_of_acme_floor = 9');
});

test('a retired link is not followed, and a path that stops short is no answer', async () => {
  const client = await newTenant();
  await company(client);
  await tell(client, [['owner', 'Bob', 'Billing']]);
  const question = 'Where does the owner of Billing live?';
  expect(await follow(client, question)).toBe('bob_city = Paris');
  await state(client, { subject: 'owner', entity: 'Billing', value: 'Zed' });
  expect(await client.text('recall_related', { question })).toMatch(/^I don't know.*\nPath:\n.*billing_owner = Zed/);
  expect(await follow(client, 'How deep do I plant tulip bulbs?')).toBeNull();
});

test('a chat model gets the linked facts in one call', async () => {
  const { client, model } = await withModel('chat', ({ input }) => {
    const cited = input.facts?.filter(({ subject }) => ['alice_city', 'billing_owner'].includes(subject));
    return { json: { answer: 'In Oslo.', facts: cited?.map(({ id }) => id) } };
  });
  await company(client);
  const text = await client.text('recall_related', { question: 'Where does the owner of Billing live?' });
  expect(text).toMatch(/^In Oslo\..*\nPath:\n {2}1\. billing_owner = Alice.*\n {2}2\. alice_city = Oslo/);
  expect(model.requests).toHaveLength(1);
});
