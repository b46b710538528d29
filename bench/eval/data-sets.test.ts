import { describe, expect, it } from 'vitest';
import { givesAnswer } from './fact-consolidation.ts';
import { findsEvidence, observedAt } from './locomo.ts';
import { scoreRetirements, type Write } from './memora.ts';

describe('current answer', () => {
  it('accepts any listed answer, in any case', () => {
    expect(givesAnswer('mill_town = new york  (#4)', ['NYC', 'New York'])).toBe(true);
    expect(givesAnswer('mill_town = Boston  (#4)', ['NYC', 'New York'])).toBe(false);
  });

  it('looks no further than 200 characters', () => {
    expect(givesAnswer(`${'x'.repeat(196)}Oslo`, ['Oslo'])).toBe(true);
    expect(givesAnswer(`${'x'.repeat(197)}Oslo`, ['Oslo'])).toBe(false);
  });

  it('gives nothing for a line that offers several facts', () => {
    expect(givesAnswer('town = Oslo  (#4); town = Rome  (#2)', ['Oslo'])).toBe(false);
  });
});

describe('retirement', () => {
  /** Message N stores fact 100 + N unless told otherwise. */
  const write = (id: number, ends: number[] = [], retired: number[] = [], fact = 100 + id): Write => ({
    id,
    text: `message ${id}`,
    ends,
    changes: [{ id: fact, retired }],
  });

  it('counts catches among the changes and wrong retirements among all messages', () => {
    const { verdicts } = scoreRetirements([write(1), write(2), write(3, [1], [101]), write(4, [2])]);
    expect(verdicts).toEqual({ caught: [true, false], wrong: [false, false, false, false] });
  });

  it('counts a message as both when it retires its target and a bystander', () => {
    const { verdicts } = scoreRetirements([write(1), write(2), write(3, [1], [101, 102])]);
    expect(verdicts).toEqual({ caught: [true], wrong: [false, false, true] });
  });

  it('neither rewards nor blames retiring a fact late', () => {
    const { verdicts } = scoreRetirements([write(1), write(2, [1]), write(3, [], [101])]);
    expect(verdicts).toEqual({ caught: [false], wrong: [false, false, false] });
  });

  it('blames retiring a fact before it has ended', () => {
    const { verdicts } = scoreRetirements([write(1), write(2, [], [101]), write(3, [1])]);
    expect(verdicts).toEqual({ caught: [false], wrong: [false, true, false] });
  });

  it('treats a repeated fact as a fact of both messages', () => {
    const { verdicts } = scoreRetirements([write(1), write(2, [], [], 101), write(3, [2], [101])]);
    expect(verdicts).toEqual({ caught: [true], wrong: [false, false, true] });
  });
});

describe('evidence', () => {
  const facts = Array.from({ length: 11 }, (_, rank) => ({ id: rank + 1, subject: 'note', value: '' }));
  const turnOfFact = new Map(facts.map(({ id }) => [id, `turn ${id}`]));

  it('needs one evidence turn among the first ten results', () => {
    expect(findsEvidence(facts, turnOfFact, ['turn 40', 'turn 10'])).toBe(true);
    expect(findsEvidence(facts, turnOfFact, ['turn 11'])).toBe(false);
  });

  it('dates a turn in UTC on the twelve-hour clock', () => {
    expect(observedAt('4:05 pm on 2 June, 2021')).toBe('2021-06-02T16:05:00.000Z');
    expect(observedAt('12:30 am on 15 March, 2020')).toBe('2020-03-15T00:30:00.000Z');
  });
});
