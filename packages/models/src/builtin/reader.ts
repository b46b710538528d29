import type { Reader } from '../reader.ts';

/** The reader that needs no chat model. Its language model loads on the first read, so start-up does not wait for it. */
export function createBuiltinReader(): Reader {
  let loading: Promise<typeof import('./read.ts')> | undefined;
  return {
    async read(reading) {
      loading ??= import('./read.ts');
      return { proposals: await (await loading).read(reading) };
    },
  };
}
