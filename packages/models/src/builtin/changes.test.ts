import { describe, expect, test } from 'vitest';
import { scratchSpace } from './scratch-space.ts';

async function after(...messages: string[]) {
  const space = scratchSpace();
  for (const message of messages) await space.say(message);
  return space;
}

test.each([
  ['We use Redux for state', 'We switched from Redux to Zustand', 'state = Zustand'],
  ['We use npm', 'We moved to pnpm', 'package_manager = pnpm'],
  ['Our date library is Moment', "We're using Luxon instead of Moment", 'date_library = Luxon'],
  ['The test runner is Jest', 'dropped jest for vitest', 'test_runner = vitest'],
  ['Our contact at Zephyr is Moira', 'Hassan replaced Moira as our contact at Zephyr', 'zephyr_contact = Hassan'],
  ['The upload cap is 25 MB', 'The upload cap is 26 MB', 'upload_cap = 26 MB'],
  ['The API rate limit is 100', 'rate limit bumped to 200', 'api_rate_limit = 200'],
  ['The office is on floor 9', 'We moved to floor 2 yesterday', 'office_location = floor 2'],
  ['The launch date is June 1', 'launch got pushed to July 15', 'launch_date = July 15'],
  ['The review is on Tuesday at 2pm', 'review moved to 4pm', 'review_time = Tuesday at 4pm'],
  ['Priya owns billing', 'Marco took over billing', 'billing_owner = Marco'],
  ['Priya owns billing', 'Marco took over from Priya', 'billing_owner = Marco'],
  ["Billing's database is MySQL", 'All our services moved from MySQL to Postgres', 'billing_database = Postgres'],
  ['Alice manages Bob', 'Bob now reports to Carol', 'bob_manager = Carol'],
  ['i live in austin', 'moved to denver a couple weeks ago', 'location = denver'],
  ['my email is a@x.com', 'please use b@y.org from now on', 'email = b@y.org'],
  ['ticket 4411 is open', 'ticket 4411 has been resolved', 'ticket_4411_status = resolved'],
  ['pt takes metformin 500 mg', 'increase metformin to 1000 mg', 'medication = metformin 1000 mg'],
  ['I like dark themes', "I can't stand dark themes now", 'dislikes = dark themes'],
  ["I love Ursula Le Guin's novels", "I used to love Le Guin, but now I'm into Butler", 'likes = Butler'],
  ["We don't use Docker", 'We use Docker now', 'containers = Docker'],
  ['The gala is on May 2', 'may 3 i mean', 'gala_time = may 3'],
  ['Widgets was acquired by Initech.', 'Widgets was acquired by Hooli.', 'widgets_acquired_by = Hooli'],
  ['The pool size is 8', 'chnaged the pool size to 12', 'pool_size = 12'],
  ['We use Knex for queries', 'refactor(db): replace Knex with Kysely', 'queries = Kysely'],
  ['The fair starts on June 9', 'the fair has been brought forward to June 2', 'fair_time = June 2'],
  ['I drive a Seat', 'Sold the Seat and bought a Lancia', 'car = Lancia'],
  ["I'm reading Ulysses", 'Finished Ulysses and started Beloved', 'reads = Beloved'],
  ['Our host is Azure', 'We have completed the migration to Hetzner', 'host = Hetzner'],
  ['The broker is Kafka', 'The switch from Kafka to NATS is done', 'broker = NATS'],
  ['She takes warfarin', 'warfarin changed to rivaroxaban', 'medication = rivaroxaban'],
  ['We use bazel for builds', 'bazel -> buck2', 'builds = buck2'],
  ['The pay date is the 25th', "Pay date moved to the 28th at finance's request", 'pay_date = 28th'],
  ['The parser is written in Ruby', 'We rewrote the parser in Rust', 'parser_programming_language = Rust'],
])('after %j, %j leaves only the new value', async (first, second, fact) => {
  expect((await after(first, second)).lines()).toEqual([fact]);
});

test.each([
  ['We use Sentry for monitoring', 'We dropped Sentry'],
  ['We use Lodash', "we're not using lodash any more"],
  ['I work at Google', 'I left Google'],
  ["I'm vegetarian", "I'm no longer vegetarian"],
  ['He takes aspirin 81 mg', 'aspirin discontinued'],
  ['My backup email is a@x.com', 'Please remove my backup email.'],
  ["There's a code freeze on checkout.", 'The code freeze has been lifted.'],
  ['I need to buy stamps', 'just bought stamps'],
  ['I have to book flights', 'take "book flights" off my to-do list'],
  ['I enjoy sudoku', "I've gone off sudoku"],
  ['We use Grunt for builds', 'Grunt is no more'],
  ['We use Fastly as our CDN', "We've parted ways with Fastly"],
])('after %j, %j leaves nothing', async (first, second) => {
  expect((await after(first, second)).lines()).toEqual([]);
});

test.each([
  ['Billing uses Postgres', 'Billing also uses Redis for caching'],
  ['Billing uses Postgres', 'Search uses MySQL'],
  ['We use Redux for state', 'On mobile we use Zustand for state'],
  ['My teammate uses Emacs', 'I switched from Emacs to Helix'],
  ['We use Redis for caching', 'We stopped using Redis for sessions'],
  ['We use Redis for caching', "we're thinking of dropping Redis"],
  ['We use Redis for caching', 'We almost switched to Valkey'],
  ['We use Redis for caching', "we haven't dropped Redis"],
  ['We use Redis for caching', 'We will switch to Valkey next month'],
  ['The read timeout is 5s', 'the write timeout is now 10s'],
  ['The timeout is 30s', 'I think the timeout is 60s'],
  ['The timeout is 30s', 'I heard that the timeout is 60s'],
  ['The deadline is Friday', 'The deadline is tight'],
  ['Our database is Postgres', 'Our database is 2 TB'],
  ['My manager is Ana', 'My manager moved to Berlin'],
  ['Priya is the tech lead', 'Priya is off today'],
  ['My wife is Ana', 'I dropped Ana at the airport'],
  ['I live in Paris', 'I used to live in Lyon'],
  ['I live in Paris', 'In 2015 I moved to Berlin'],
  ['I play the piano', 'I play the ukulele'],
  ['I love coffee', 'I hate cold coffee'],
  ['Pt is allergic to penicillin', 'stopped penicillin'],
  ['I need to email Sara', 'emailed Tom'],
  ['I need to call the bank', "I haven't called the bank yet"],
  ['Our fee is $40', 'Initech cut their fee to $30'],
  ['My premium is $80', 'Noel shopped around and cut his premium to $60'],
  ['Ida is the treasurer', 'Heard a rumour that Ida is leaving the club'],
  ['She takes digoxin', 'She forgot her digoxin today'],
  ['The page limit is 10', 'The manual wrongly says the page limit is 40'],
  ['The heap size is 2 GB', 'On my laptop I set the heap size to 8 GB'],
  ['The workshop is on Friday', 'We cancelled a workshop'],
  ['We use Bazel', 'At my last job we dropped Bazel'],
  ['I live in Ghent', 'In the game I live in Solitude'],
  ['We use Zulip for chat', 'Closed Zulip'],
  ['We use Podman', 'Uninstalled Podman and reinstalled it'],
  ['We use Kafka', 'Kafka died overnight'],
  ['I drink tea', "I'm out of tea"],
  ['I have a Kobo', 'I dropped my Kobo'],
])('%j still holds after %j', async (first, second) => {
  const space = await after(first);
  const before = space.lines();
  await space.say(second);
  expect(before).toHaveLength(1);
  expect(space.lines()).toContain(before[0]);
});

test.each([
  ['We use Postgres', 'We use MongoDB'],
  ['I work at Google', "I'm at Stripe now"],
  ['I work at Oracle', "I'm at Stripe now"],
  ['We use Gulp for builds', "There's no Gulp in the repo anymore"],
  ['Max upload size is 10MB', 'users can upload up to 50MB now'],
])('%j is kept, and put in doubt by %j', async (first, second) => {
  const [older, newer] = (await after(first, second)).current();
  expect(newer?.mayReplace).toEqual([older?.id]);
});

test.each([
  ['The build script is make.sh', 'Fixed a bug in the build script'],
  ['I bank with Barclays', 'Barclays posted me a new card'],
  ['Mr Vance is in bed 3', 'Mrs Vance moved to bed 7'],
])('%j is not put in doubt by %j', async (first, second) => {
  const facts = (await after(first, second)).current();
  expect(facts.map(({ mayReplace }) => mayReplace)).toEqual([[], []]);
});

test('being laid off on a given day ends the job', async () => {
  expect((await after('I work at Hooli', 'Got laid off on Monday')).lines()).toEqual(['note = Got laid off on Monday']);
});

test('someone who was fired no longer holds the office', async () => {
  expect((await after('Ida is the treasurer', 'Ida was fired')).lines()).toEqual(['note = Ida was fired']);
});

test('a change after a complaint is not made by the thing complained of', async () => {
  expect((await after('We use Bun', 'Bun was flaky, went back to npm')).lines()).toEqual([
    'note = Bun was flaky',
    'package_manager = npm',
  ]);
});

test('what held at another job is kept in a scope of its own', async () => {
  expect((await after('We use npm', 'At my last job we moved to pnpm')).lines()).toEqual([
    'package_manager = npm',
    'package_manager (last_job) = pnpm',
  ]);
});

test('one verb may change two facts', async () => {
  const space = await after(
    'Our search is Algolia and our queue is SQS',
    'We replaced Algolia with Typesense and SQS with NATS',
  );
  expect(space.lines()).toEqual(['search = Typesense', 'queue = NATS']);
});

test('going back to an old value is one more change', async () => {
  expect((await after('We use npm', 'We moved to pnpm', 'We went back to npm')).lines()).toEqual([
    'package_manager = npm',
  ]);
});

test.each([
  ['Our wiki is Notion', "We're not moving off Notion", 'Notion'],
  ['I live in Ghent', "I'm in Oslo until Friday for a course", 'Ghent'],
  ['Mr Vance is on warfarin', "Mr Oyelaran's warfarin was stopped", 'warfarin'],
  ['Mr Vance is on warfarin', 'warfarin stopped for Mr Oyelaran', 'warfarin'],
  ['mr vance on warfarin', '?stop warfarin', 'warfarin'],
  ['mr vance takes sotalol 80mg', 'mr vance felodipine reduced to 5mg', '80mg'],
  ['van 3 on the night route', 'van 8 on the night route now', 'van 3'],
  ['We sell cases for Pixel, Galaxy and Xperia', 'We dropped the Xperia cases', 'Pixel'],
  ['My sister is Ana', 'Ana resigned yesterday', 'sister = Ana'],
  ['My sister is Ana', 'Raj replaced Ana', 'sister = Ana'],
  ['I play chess', 'I lost chess again', 'plays = chess'],
])('after %j, %j leaves %j current', async (first, second, kept) => {
  expect((await after(first, second)).lines().join('\n')).toContain(kept);
});

test.each([
  ['We stock oak, ash and elm', 'We no longer stock ash', ['oak', 'elm']],
  ["I'm learning Welsh and Greek", 'I gave up Greek', ['Welsh']],
  ['signatories: Ana, Raj, Tim', 'Take Raj off the account', ['Ana', 'Tim']],
  ['packing list: tent, stove, rope', 'take stove off', ['tent', 'rope']],
])('after %j, %j leaves the other items', async (first, second, items) => {
  expect((await after(first, second)).current().map(({ value }) => value)).toEqual(items);
});

test('an old value that fits several facts waits for a person', async () => {
  const space = await after('We use Postgres for billing', 'We use Postgres for search');
  expect(await space.say('We switched from Postgres to MySQL')).toMatchObject([
    { action: 'FLAG', reason: 'ambiguous' },
  ]);
});

describe('forget', () => {
  const known = [
    'We use Sentry for monitoring',
    'Billing uses Postgres',
    'Search uses Postgres',
    'I like tea',
    'Never deploy on Fridays',
  ];

  test.each([
    ['Sentry', 'Sentry'],
    ['the monitoring tool', 'Sentry'],
    ['We dropped Sentry', 'Sentry'],
    ['Billing no longer uses Postgres', 'Postgres'],
    ["I don't like tea", 'tea'],
    ['the rule about Friday deploys', 'Never deploy on Fridays'],
    ['Sentry and tea', 'Sentry', 'tea'],
  ])('%j retracts what it names', async (text, ...values) => {
    const changes = await (await after(...known)).say(text, { intent: 'forget' });
    expect(changes).toMatchObject(values.map((value) => ({ action: 'RETRACT', value })));
  });

  test.each([
    ['Postgres', 'unclear'],
    ['we dropped Postgres', 'unclear'],
    ['We use Datadog for monitoring', 'unclear'],
    ['the lunch order', 'no_match'],
    ['everything', 'no_match'],
  ])('%j changes nothing', async (text, reason) => {
    const changes = await (await after(...known)).say(text, { intent: 'forget' });
    expect(changes).toMatchObject([{ action: 'SKIP', reason }]);
  });
});
