import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Overloaded } from '../errors.ts';
import { createFairSlots, type Lane } from './fair-slots.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function slotsOf(size: number) {
  const slots = createFairSlots('things', size, 8000);
  const running: { lane: Lane; finish(): void }[] = [];
  const refused: unknown[] = [];
  return {
    slots,
    refused,
    held: (lane: Lane) => running.filter((work) => work.lane === lane).length,
    async ask(lane: Lane, times = 1) {
      for (let i = 0; i < times; i++) {
        slots
          .run(lane, () => new Promise<void>((finish) => running.push({ lane, finish })))
          .catch((error) => refused.push(error));
      }
      await vi.advanceTimersByTimeAsync(0);
    },
    async finish(times: number) {
      for (const work of running.splice(0, times)) work.finish();
      await vi.advanceTimersByTimeAsync(0);
    },
  };
}

test('a busy tenant yields most of its slots to company, and has them back once it is alone', async () => {
  const { ask, held, finish } = slotsOf(10);
  await ask(1, 40);
  await ask('sweeps');
  await finish(10);
  expect(held(1)).toBe(9);
  await ask(2, 2);
  expect(held(2)).toBe(1);
  await finish(9);
  expect([held(1), held(2)]).toEqual([3, 2]);
  await vi.advanceTimersByTimeAsync(1001);
  await finish(5);
  expect(held(1)).toBe(9);
});

test('a freed slot goes to the newcomer, not to the head of the long queue', async () => {
  const { ask, held, finish } = slotsOf(2);
  await ask(1, 10);
  await ask(2);
  await finish(1);
  expect([held(1), held(2)]).toEqual([1, 1]);
});

test('a long, slow queue refuses at once, nobody waits for ever, and no slot is lost by it', async () => {
  const { ask, refused, finish, slots } = slotsOf(1);
  await ask(1, 100);
  await vi.advanceTimersByTimeAsync(2001);
  await ask(1, 2);
  expect(refused).toEqual([expect.any(Overloaded)]);
  await vi.advanceTimersByTimeAsync(8000);
  expect(refused).toHaveLength(101);
  await finish(1);
  expect(slots.counts()).toEqual({ size: 1, busy: 0, waiting: 0 });
});
