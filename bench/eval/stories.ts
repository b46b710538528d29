import type { Space } from './space.ts';
import { type Story, storySchema } from './story.ts';
import { judgeReply } from './story-score.ts';
import { readJsonLines, type Score, type Suite } from './suite.ts';

export async function runStory(space: Space, story: Story): Promise<Score> {
  let retiredWrongly = false;
  const transcript: string[] = [];
  for (const [position, text] of story.messages.entries()) {
    const retires = (await space.remember(text)).some(({ retired }) => retired.length > 0);
    if (retires && !story.changing.includes(position)) retiredWrongly = true;
    transcript.push(`  > ${text}${retires ? '  [retired a fact]' : ''}`);
  }

  const rights: boolean[] = [];
  const stales: boolean[] = [];
  const misses: string[] = [];
  for (const question of story.questions) {
    const reply = await space.ask(question.ask);
    const { found, stale } = judgeReply(story, question, reply);
    const right = found && !stale && !retiredWrongly;
    rights.push(right);
    stales.push(stale);
    if (right) continue;
    const fault = retiredWrongly ? 'wrongly retired' : stale ? 'stale' : 'not found';
    misses.push(
      [
        `${story.id} (${story.kind}): ${fault}`,
        ...transcript,
        `  ? ${JSON.stringify(question)}`,
        `  got: ${reply.firstLine}`,
        ...reply.facts.map(({ subject, value }) => `    ${subject} = ${value}`),
      ].join('\n'),
    );
  }
  return { verdicts: { right: rights, stale: stales, 'wrongly retired': [retiredWrongly] }, misses };
}

function stories(name: string): Suite {
  return {
    name,
    credit: "this project's own stories, model-labelled",
    load: (file) =>
      readJsonLines(file, storySchema).map((story) => ({
        label: story.domain,
        run: (space) => runStory(space, story),
      })),
  };
}

export const tuningStories = stories('stories-tuning');
export const heldOutStories = stories('stories-held-out');
export const freshStories = stories('stories-fresh');
