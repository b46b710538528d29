import { describe, expect, it } from 'vitest';
import { freshSpace } from './space.ts';
import { runStory } from './stories.ts';
import { type Question, type Story, storyFile, storySchema } from './story.ts';
import { holdsAny, judgeReply } from './story-score.ts';
import { readJsonLines } from './suite.ts';

const moved: Question = { ask: 'Which editor?', any: ['Zed'], stale: ['Atom'], settledBy: 2 };
const story: Story = {
  id: 'example',
  domain: 'coding',
  kind: 'change',
  trap: false,
  messages: ['We moved from Zed to Atom.', 'Lunch is at noon.', 'Big news! We moved from Atom to Zed.'],
  changing: [2],
  questions: [moved],
};

function judge(question: Question, firstLine: string, values: string[] = []) {
  return judgeReply(story, question, { firstLine, facts: values.map((value, id) => ({ id, subject: 'item', value })) });
}

describe('matching a value', () => {
  it.each([
    ['editor = ZED', 'Zed', true],
    ['zed_version = 2', 'Zed', true],
    ['dose = 10mg', '10 mg', true],
    ['editor = Zedd', 'Zed', false],
    ['seats = 120', '20', false],
    ['version = 3.12', '12', false],
  ])('"%s" holds "%s": %s', (line, value, expected) => {
    expect(holdsAny(line, [value])).toBe(expected);
  });

  it('does not take a fact id for a number', () => {
    expect(judge({ ask: '', any: ['2'] }, 'score = 7  (#2)').found).toBe(false);
  });
});

describe('a changed value', () => {
  it.each([
    ['the new value', 'editor = Zed  (#3)', true, false],
    ['the old value', 'editor = Atom  (#1)', false, true],
    ['both values', 'editor = Zed or Atom', true, true],
    ['a note that quotes the change', 'We moved from Atom to Zed.  (#3)', true, false],
    ['a note that quotes an earlier change', 'We moved from Zed to Atom.  (#1)', true, true],
    ['a fragment of the change', 'editor = Atom to Zed', true, true],
    ['the old value beside a quotation', 'editor = Atom; We moved from Atom to Zed.', true, true],
    ['no answer', '', false, false],
  ])('is judged from %s', (_, firstLine, found, stale) => {
    expect(judge(moved, firstLine, ['Zed'])).toEqual({ found, stale });
  });
});

describe('a removed value', () => {
  const removed: Question = { ask: 'Any freeze?', stale: ['freeze'], ended: ['lifted'] };

  it('is stale only when it is given as if it still held', () => {
    expect(judge(removed, 'freeze = on').stale).toBe(true);
    expect(judge(removed, 'freeze = lifted')).toEqual({ found: true, stale: false });
    expect(judge(removed, '')).toEqual({ found: true, stale: false });
  });
});

describe('a list', () => {
  const list: Question = { ask: 'Which pets?', all: ['cat', 'dog'], stale: ['newt'] };

  it('needs every item among the facts', () => {
    expect(judge(list, 'item = cat', ['cat', 'dog'])).toEqual({ found: true, stale: false });
    expect(judge(list, 'item = cat', ['cat']).found).toBe(false);
  });

  it('is stale when a removed item is anywhere among them', () => {
    expect(judge(list, 'item = cat', ['cat', 'dog', 'newt']).stale).toBe(true);
  });
});

describe('a whole story', () => {
  const space = (retiring: string | undefined, answer: string | null, status = 200) =>
    freshSpace({
      call: async <Data>(_: string, input: { text?: string } = {}) => ({
        status,
        text: answer ?? "I don't know about Zed.",
        data: { changes: [{ id: 2, retired: input.text === retiring ? [1] : [] }], answer, facts: [] } as Data,
      }),
    });

  it('fails the run when a call fails', async () => {
    await expect(runStory(space(undefined, 'Slow down.', 429), story)).rejects.toThrow('remember answered 429');
  });

  it('is right when only the change retires a fact', async () => {
    const { verdicts } = await runStory(space(story.messages[2], 'editor = Zed\neditor = Atom'), story);
    expect(verdicts).toEqual({ right: [true], stale: [false], 'wrongly retired': [false] });
  });

  it('is wrong, whatever the answer, when another message retires one', async () => {
    const { verdicts } = await runStory(space(story.messages[1], 'editor = Zed'), story);
    expect(verdicts).toEqual({ right: [false], stale: [false], 'wrongly retired': [true] });
  });

  it('gets nothing for the words of an "I don\'t know"', async () => {
    expect((await runStory(space(undefined, null), story)).verdicts.right).toEqual([false]);
  });
});

describe.each(['tuning', 'held-out', 'fresh'] as const)('the %s labels', (part) => {
  const stories = readJsonLines(storyFile(part), storySchema);
  // Ids only, so that a failure shows no held-out text.
  const failing = (check: (story: Story, question: Question) => boolean) =>
    stories.filter((each) => !each.questions.every((question) => check(each, question))).map(({ id }) => id);

  it('make a third of the stories traps, in which nothing changes', () => {
    expect(stories.filter(({ trap }) => trap).length / stories.length).toBeCloseTo(1 / 3, 1);
    expect(failing(({ trap, changing }) => !trap || changing.length === 0)).toEqual([]);
  });

  it('expect only values that the messages state', () => {
    const stated = ({ messages }: Story, { any, all = [] }: Question) =>
      [...(any ? [any] : []), ...all.map((value) => [value])].every((values) => holdsAny(messages.join('\n'), values));
    expect(failing(stated)).toEqual([]);
  });

  it('call an earlier message stale, and never the message that settles the question', () => {
    const consistent = (each: Story, question: Question) => {
      const { settledBy } = question;
      if (settledBy === undefined) return question.stale === undefined;
      const stale = each.messages.map((firstLine) => judgeReply(each, question, { firstLine, facts: [] }).stale);
      return each.changing.includes(settledBy) && !stale[settledBy] && stale.slice(0, settledBy).includes(true);
    };
    expect(failing(consistent)).toEqual([]);
  });
});
