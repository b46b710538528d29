import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLocalWindows, WINDOW_MS } from './local-windows.ts';

test('a call is refused exactly when the last 60 seconds hold the limit, and is told how long to wait', async () => {
  const steps = fc.array(
    fc.record({ pause: fc.constantFrom(0, 1, 999, 20_000, 59_999, 130_000), key: fc.constantFrom('a', 'b') }),
    { size: 'large' },
  );
  const holds = fc.property(steps, fc.integer({ min: 1, max: 4 }), (calls, limit) => {
    let now = 0;
    const windows = createLocalWindows(() => now);
    const admitted: { key: string; at: number }[] = [];
    for (const { pause, key } of calls) {
      now += pause;
      const recent = admitted.filter((call) => call.key === key && call.at > now - WINDOW_MS);
      const full = windows.full([{ key, limit }]);
      expect(full).toEqual(recent.length < limit ? null : { rule: 0, waitMs: (recent[0]?.at ?? 0) + WINDOW_MS - now });
      if (full) continue;
      windows.record([{ key, limit }]);
      admitted.push({ key, at: now });
    }
  });
  await fc.assert(holds, { seed: 1 });
});
