import { declaredSlots, indexSlots } from '@vayl/memory';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NOON, scratchSpace } from './scratch-space.ts';

test.each([
  ['We use Redux for state', 'state = Redux'],
  ['we use pnpm', 'package_manager = pnpm'],
  ['Billing uses Postgres', 'billing_database = Postgres'],
  ['My teammate uses Emacs; I use Helix', 'teammate_editor = Emacs', 'editor = Helix'],
  ['We use Jest for unit tests and Playwright for e2e', 'unit_tests = Jest', 'e2e = Playwright'],
  ['For analytics we use ClickHouse', 'analytics = ClickHouse'],
  ['On mobile we use Zustand for state', 'state (mobile) = Zustand'],
  ['The upload cap is 25 MB', 'upload_cap = 25 MB'],
  ['The timeout is 5 minutes for uploads', 'timeout (uploads) = 5 minutes'],
  ['The build command is `make all`', 'build_command = make all'],
  ["standup's at 9:30", 'standup_time = 9:30'],
  ['The review is at 3pm in room 4', 'review_time = 3pm', 'review_location = room 4'],
  ['My flight is tomorrow at 6am', 'flight = tomorrow at 6am (2026-11-05)'],
  ["Ana is Bob's manager", 'bob_manager = Ana'],
  ['Priya leads the platform team', 'platform_team_lead = Priya'],
  ['Tom and Ana work at Acme', 'tom_employer = Acme', 'ana_employer = Acme'],
  ["My sister, Lena, lives in Rome. She's allergic to nuts.", 'lena_location = Rome', 'lena_allergy = nuts'],
  ["I'm 29 and I live in Seattle", 'age = 29', 'location = Seattle'],
  ['The user works at Figma as a designer', 'employer = Figma', 'role = designer'],
  ['I speak English and French', 'speaks = English', 'speaks = French'],
  ['Payments depends on Ledger', 'payments_depends_on = Ledger'],
  ['The keeper of Fastnet Light is J. R. Foley.', 'fastnet_light_keeper = J. R. Foley'],
  ['Widgets Inc. was acquired by Initech.', 'widgets_inc_acquired_by = Initech'],
  ['Lake Eyre is located in the state of South Australia.', 'lake_eyre_located_state = South Australia'],
  ['Ana founded Acme', 'ana_founded = Acme'],
  ['I really love jazz', 'likes = jazz'],
  ["I can't stand cilantro", 'dislikes = cilantro'],
  ['remind me to call the plumber', 'todo = call the plumber'],
  ['pt takes metformin 500 mg twice daily', 'medication = metformin 500 mg twice daily'],
  ['pulse 72, weight 82 kg', 'pulse = 72', 'weight = 82 kg'],
  ['Sarah said the deadline is Friday', 'deadline = Friday'],
  ['Can you remember that my locker code is 4471?', 'locker_code = 4471'],
  ['I live in Oslo, what should I wear?', 'location = Oslo'],
  ['The status is pending', 'status = pending'],
  ['owner: Dana, status: blocked', 'owner = Dana', 'status = blocked'],
  ['DATABASE_URL=postgres://localhost:5432/app', 'database_url = postgres://localhost:5432/app'],
  ['acme: renewal is in March', 'acme_renewal_time = March'],
  ['We use npm. Actually we moved to pnpm.', 'package_manager = pnpm'],
])('%j is placed in its slot', async (text, ...facts) => {
  const space = scratchSpace();
  await space.say(text);
  expect(space.lines()).toEqual(facts);
});

test.each([
  'Never commit directly to main.',
  'If the build fails, page Bob.',
  "We don't use Docker",
  'Emailed Bramble the pricing sheet on Monday.',
  'Fixed the login bug (#123)',
  'I want to run a marathon next year',
  'The price is too high',
  'Le dépôt est à Orléans',
  'Mi color favorito es el azul',
  '发布窗口定在周四晚上',
  '```ts\nconst retries = 3;\nrun(retries);\n```',
])('%j is kept word for word as a note', async (text) => {
  const space = scratchSpace();
  await space.say(text);
  expect(space.lines()).toEqual([`note = ${text}`]);
});

test.each([
  'Good morning team!',
  'ok sounds good 👍',
  'thanks for the quick reply',
  'Still running, nothing to report',
  'Let me check the logs.',
  'Status: still running',
  'What if we tried Kafka?',
  'how do i reset my password',
  'We might move to GCP next year',
  'I wish I lived in Seville',
  'Sure, the build takes 2 seconds. Yeah right.',
  'state = Redux  (#1) (history)\n• editor = Helix  (#3)',
  'You use Redux.\nBased on these facts:\n• state = Redux, confidence 0.95',
  'Stored: [SUPERSEDE] state = Zustand',
])('%j stores nothing', async (text) => {
  const space = scratchSpace();
  await space.say(text);
  expect(space.lines()).toEqual([]);
});

describe('a proposal', () => {
  test.each([
    ['I think the timeout is 60s', { confidence: 0.6 }],
    ['I used to live in Lyon', { stance: 'past', value: 'Lyon' }],
    ['I moved to Berlin yesterday', { value: 'Berlin', from: Date.UTC(2026, 10, 3) }],
    ["I've lived in Berlin since 2019", { value: 'Berlin', from: Date.UTC(2019, 0) }],
    ['We will migrate to MySQL on December 1', { stance: 'planned', from: Date.UTC(2026, 11, 1) }],
    ['Deploys are frozen until Monday', { value: 'frozen', until: Date.UTC(2026, 10, 10) }],
    ['The mayor of San Luis Obispo is Erica Stewart', { entity: 'San Luis Obispo', value: 'Erica Stewart' }],
    ['We switched from Redux to Zustand', { statement: 'We switched to Zustand' }],
    ['I like tea, coffee and juice', { value: 'tea', statement: 'I like tea' }],
  ])('for %j has %j', async (text, expected) => {
    expect((await scratchSpace().read(text))[0]).toMatchObject(expected);
  });

  test('is about the speaker when they say "I"', async () => {
    expect(await scratchSpace().read('I live in Oslo', { speaker: 'Ana' })).toMatchObject([
      { entity: 'Ana', value: 'Oslo' },
    ]);
  });

  test('counts relative dates from when the message was observed', async () => {
    const [proposal] = await scratchSpace().read('I moved to Oslo yesterday', { observedAt: NOON - 365 * 86_400_000 });
    expect(proposal?.from).toBe(Date.UTC(2025, 10, 3));
  });
});

describe('declared slots', () => {
  const slots = indexSlots(
    declaredSlots.parse([
      { name: 'home_city', aliases: ['lives_in'] },
      { name: 'test_command', verbatim: true },
      { name: 'allergy', aliases: ['allergies'], multi: true, verbatim: true },
    ]),
  );

  test.each([
    ['I live in Oslo', 'home_city = Oslo'],
    ['The test command is npm test -- --run, then "make check"', 'test_command = npm test -- --run, then "make check"'],
    ['allergies: latex, sulfa', 'allergy = latex', 'allergy = sulfa'],
    ["I'm allergic to penicillin (hives)", 'allergy = penicillin (hives)'],
  ])('take %j', async (text, ...facts) => {
    const space = scratchSpace(slots);
    await space.say(text);
    expect(space.lines()).toEqual(facts);
  });
});

test('a plain statement costs one lookup without an embedding, and a note none', async () => {
  const space = scratchSpace();
  await space.say('Never commit directly to main.');
  expect(space.lookups).toEqual([]);
  await space.say('Ana lives in Rome and works at Acme');
  expect(space.lookups).toHaveLength(1);
  expect(space.lookups[0]?.meaning).toBeUndefined();
});

test.each(['a', 'a-', '"', '(', 'a, ', 'so ', 'I use x and '])('100 kB of %j is read without loss', async (unit) => {
  const text = `x ${unit.repeat(100_000 / unit.length)}`.trim();
  expect(await scratchSpace().read(text)).toMatchObject([{ kind: 'note', value: text }]);
});

test('any jumble of words gives proposals with a subject and a value', async () => {
  const vocabulary = `I we it she my the a is was 's not no longer used to use like moved from to for and , . : = now
    yesterday Friday 3 Ana Redis stopped need have been replaced with of in on "x" (y) constructor __proto__`.split(
    /\s+/,
  );
  const jumbles = fc.array(fc.constantFrom(...vocabulary), { minLength: 1, maxLength: 10 });
  const space = scratchSpace();
  await fc.assert(
    fc.property(jumbles, fc.constantFrom('remember', 'forget'), async (words, intent) => {
      for (const { subject, value } of await space.read(words.join(' '), { intent })) {
        expect(subject).toMatch(/[\p{L}\p{N}]/u);
        expect(value.trim()).not.toBe('');
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});
