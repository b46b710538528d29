/** For each function. */
const MOST_TEXTS = 2000;

/** Each function's results by text, while a memo's work runs. */
let inUse: Map<unknown, Map<unknown, unknown>> | null = null;

/**
 * Gives a way to run synchronous work during which each `oncePerText` function remembers its results. They belong to
 * the caller: no other request sees them, and no text outlives the memo.
 */
export function createMemo(): <T>(work: () => T) => T {
  const results = new Map();
  return (work) => {
    inUse = results;
    try {
      return work();
    } finally {
      inUse = null;
    }
  };
}

/** For a pure function whose result is read-only. Outside a memo's work it remembers nothing. */
export function oncePerText<Text extends string | null | undefined, Result>(
  compute: (text: Text) => Result,
): (text: Text) => Result {
  return (text) => {
    if (!inUse) return compute(text);
    const known = inUse.getOrInsertComputed(compute, () => new Map()) as Map<Text, Result>;
    if (known.size > MOST_TEXTS) known.clear();
    return known.getOrInsertComputed(text, compute);
  };
}
